package coverage

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Requirement is an id that methods claim, or that a document lists.
type Requirement struct {
	ID, Text string
	Methods  []*Method
	// Claimed is set if an annotation has it, and Listed if the document does.
	Claimed, Listed bool
}

// Covered reports whether it has methods, and all of them ran.
func (r *Requirement) Covered() bool {
	return r.Methods != nil && !slices.ContainsFunc(r.Methods, func(m *Method) bool { return !m.Ran() })
}

// Requirements lists those of a document, which may be nil, in its order, and then the others by id.
func (p *Program) Requirements(document []Requirement) []Requirement {
	all, others := slices.Clone(document), maps.Clone(p.claims)
	for i := range all {
		all[i].Methods, all[i].Claimed = others[all[i].ID]
		delete(others, all[i].ID)
	}
	for _, id := range slices.SortedFunc(maps.Keys(others), compareIDs) {
		all = append(all, Requirement{ID: id, Methods: others[id], Claimed: true})
	}
	return all
}

// compareIDs puts R-2 before R-10.
func compareIDs(a, b string) int {
	stem := func(id string) string { return strings.TrimRight(id, "0123456789") }
	return cmp.Or(cmp.Compare(stem(a), stem(b)), cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
}
