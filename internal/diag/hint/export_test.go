package hint

// ForeignNames lets the tests go through every row.
var ForeignNames = foreignNames
