package gradebook

import (
	"fmt"
	"strconv"
	"strings"
)

func appendList(notices []string, heading string, names []string) []string {
	if names == nil {
		return notices
	}
	return append(notices, fmt.Sprintf("%s (%d): %s", heading, len(names), strings.Join(names, "; ")))
}

// appendFew is appendList for what may hold for a whole class.
func appendFew(notices []string, heading string, names []string) []string {
	if names == nil {
		return notices
	}
	return append(notices, fmt.Sprintf("%s (%d): %s", heading, len(names), firstFew(names)))
}

// quoted lists the ids of parts, which may be any words.
func quoted(ids []string) string {
	var all []string
	for _, id := range ids {
		all = append(all, strconv.Quote(id))
	}
	return strings.Join(all, " and ")
}

// firstFew shortens a list that may be long.
func firstFew(names []string) string {
	const most = 10
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], "; "), len(names)-most)
	}
	return strings.Join(names, "; ")
}
