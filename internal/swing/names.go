package swing

import (
	"cmp"
	"slices"
	"strings"
)

// spell writes a component's text as a name. "Save as..." and "Name:" are Save_as and Name.
func spell(text string) string {
	name := strings.Join(strings.Fields(text), "_")
	return cmp.Or(strings.TrimRight(name, "_:.…"), name)
}

// partsOf splits a target into names, the innermost first.
func partsOf(target string) []string {
	var parts []string
	for part := range strings.SplitSeq(target[1:], ":") {
		if part != "" { // as after a label that ends in a colon
			parts = append(parts, part)
		}
	}
	if len(parts) > 0 {
		parts[len(parts)-1] = spell(parts[len(parts)-1])
	}
	slices.Reverse(parts)
	return parts
}
