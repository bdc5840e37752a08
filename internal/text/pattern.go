package text

import "strings"

// Matches reports whether a name fits a pattern, in which * stands for any text and all else for itself.
func Matches(pattern, name string) bool {
	literal, rest, wild := strings.Cut(pattern, "*")
	name, begins := strings.CutPrefix(name, literal)
	for begins && wild {
		if literal, rest, wild = strings.Cut(rest, "*"); !wild {
			return strings.HasSuffix(name, literal)
		}
		_, name, begins = strings.Cut(name, literal)
	}
	return begins && name == ""
}
