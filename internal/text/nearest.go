package text

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the candidate that a name is most likely a slip for, or "" if none is close.
func Nearest(name string, candidates []string) string {
	name = strings.ToLower(name)
	best, bound := "", max(len(name)/3, 2)+1
	for _, candidate := range candidates {
		if max(len(candidate)-len(name), len(name)-len(candidate)) >= bound {
			continue
		}
		if distance := levenshtein.ComputeDistance(name, strings.ToLower(candidate)); distance < bound {
			best, bound = candidate, distance
		}
	}
	return best
}
