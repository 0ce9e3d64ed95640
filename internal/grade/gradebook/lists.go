package gradebook

import (
	"fmt"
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

// firstFew shortens a list that may be long.
func firstFew(names []string) string {
	const most = 10
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], "; "), len(names)-most)
	}
	return strings.Join(names, "; ")
}
