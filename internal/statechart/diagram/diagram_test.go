package diagram

import (
	"encoding/xml"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func randomChart(random *rand.Rand) *Chart {
	chart := &Chart{Caption: []string{"<a & \x01b>"}, States: []State{{Name: "root", Parent: -1}}}
	for i := range 1 + random.IntN(16) {
		parent := random.IntN(i/2 + 1)
		chart.States = append(chart.States, State{Name: strings.Repeat("<s", 1+random.IntN(6)), Parent: parent, Initial: random.IntN(3) == 0})
	}
	for i := range random.IntN(24) {
		chart.Transitions = append(chart.Transitions, Transition{
			From: random.IntN(len(chart.States)), To: random.IntN(len(chart.States)), Ends: random.IntN(8) == 0, Label: Label{Text: fmt.Sprint("event", i, "!")},
		})
	}
	return chart
}

type area struct{ left, top, right, bottom float64 }

// areaOf is a little smaller than a node, so that what only touches it does not overlap it.
func areaOf(n *node) area {
	x, y := n.origin()
	return area{x + 0.1, y + 0.1, x + n.w - 0.1, y + n.h - 0.1}
}

func (a area) overlaps(b area) bool {
	return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
}

// solids lists what must not be drawn over, and checks that each lies in its composite.
func solids(t *testing.T, n *node) (all []*node) {
	for _, layer := range n.layers {
		for _, member := range layer {
			if member.x < 0 || member.y < 0 || member.x+member.w > n.w || member.y+member.h > n.h+0.1 {
				t.Fatalf("%+v sticks out of its composite", areaOf(member))
			}
			if member.children == nil && member.w > 0 {
				all = append(all, member)
			}
			all = append(all, solids(t, member)...)
		}
	}
	return all
}

func TestNothingIsDrawnOverAStateOrALabel(t *testing.T) {
	for seed := range uint64(300) {
		root, lines := layOut(randomChart(rand.New(rand.NewPCG(seed, 0))))
		all := solids(t, root)
		for i, n := range all {
			for _, other := range all[:i] {
				if areaOf(n).overlaps(areaOf(other)) {
					t.Fatalf("seed %d: %+v overlaps %+v", seed, areaOf(n), areaOf(other))
				}
			}
			for _, l := range lines {
				points := l.points()
				for j, to := range points[1:] {
					from := points[j]
					if areaOf(n).overlaps(area{min(from.x, to.x), min(from.y, to.y), max(from.x, to.x), max(from.y, to.y)}) {
						t.Fatalf("seed %d: the line from %v to %v crosses %+v", seed, from, to, areaOf(n))
					}
				}
			}
		}
	}
}

func TestEveryTransitionIsLabelledInWellFormedSVG(t *testing.T) {
	for seed := range uint64(100) {
		chart := randomChart(rand.New(rand.NewPCG(seed, 1)))
		var out strings.Builder
		if err := SVG(&out, chart); err != nil {
			t.Fatal(err)
		}
		if err := xml.Unmarshal([]byte(out.String()), new(struct{})); err != nil || strings.Contains(out.String(), "NaN") || strings.Contains(out.String(), "%!") {
			t.Fatalf("seed %d: %v in %s", seed, err, &out)
		}
		for _, transition := range chart.Transitions {
			if count := strings.Count(out.String(), transition.Label.Text); count != 1 {
				t.Fatalf("seed %d: %s is drawn %d times", seed, transition.Label.Text, count)
			}
		}
	}
}
