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

// Selects reports whether a name is included, as all are by no patterns, and not excluded. A leading !
// negates a pattern.
func Selects(include, exclude []string, name string) bool {
	return (len(include) == 0 || MatchesAny(include, name)) && !MatchesAny(exclude, name)
}

// MatchesAny reports whether a name fits any of some patterns, each of which a leading ! negates.
func MatchesAny(patterns []string, name string) bool {
	for _, pattern := range patterns {
		if pattern, negated := strings.CutPrefix(pattern, "!"); Matches(pattern, name) != negated {
			return true
		}
	}
	return false
}
