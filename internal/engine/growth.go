package engine

import (
	"cmp"
	"maps"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/verdict"
)

const (
	// glimpseEvery is the number of a worker's polls between two looks at its state.
	glimpseEvery = 16
	// manyValues is where counting a field's values stops, and fewValues what is not worth telling.
	manyValues, fewValues = 1000, 8
	shownSwitches         = 5
	shownFields           = 3
)

// growth estimates, from glimpses of the search, where its states come from.
type growth struct {
	switches map[[2]verdict.Frame]int
	values   map[string]map[uint64]struct{}
	total    int
}

func (g *growth) stands(at, inside verdict.Frame) {
	if g.switches == nil {
		g.switches = map[[2]verdict.Frame]int{}
	}
	g.switches[[2]verdict.Frame{at, inside}]++
	g.total++
}

// wrote reports whether the field has just come to take more than a few values.
func (g *growth) wrote(field string, value uint64) bool {
	if g.values == nil {
		g.values = map[string]map[uint64]struct{}{}
	}
	if g.values[field] == nil {
		g.values[field] = map[uint64]struct{}{}
	}
	before := len(g.values[field])
	if before < manyValues {
		g.values[field][value] = struct{}{}
	}
	return before == fewValues && len(g.values[field]) > before
}

func (g *growth) summary() (summary verdict.Growth) {
	for place, count := range g.switches {
		summary.Switches = append(summary.Switches, verdict.Switch{At: place[0], Inside: place[1], Share: float64(count) / float64(g.total)})
	}
	slices.SortFunc(summary.Switches, func(a, b verdict.Switch) int {
		return cmp.Or(cmp.Compare(b.Share, a.Share), cmp.Compare(a.At.Line, b.At.Line), cmp.Compare(a.Inside.Line, b.Inside.Line))
	})
	for _, field := range slices.Sorted(maps.Keys(g.values)) {
		if count := len(g.values[field]); count > fewValues {
			summary.Fields = append(summary.Fields, verdict.FieldValues{Field: field, AtLeast: count})
		}
	}
	slices.SortStableFunc(summary.Fields, func(a, b verdict.FieldValues) int { return b.AtLeast - a.AtLeast })
	summary.Switches, summary.Fields = summary.Switches[:min(len(summary.Switches), shownSwitches)], summary.Fields[:min(len(summary.Fields), shownFields)]
	return summary
}
