package heap

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sojourner-mc/sojourner/internal/hash"
)

// A node has two references and a number.
const left, right, number = HeaderWords, HeaderWords + 1, HeaderWords + 2

// graph is a heap with one permanent root, and a frozen chain of two nodes behind it.
type graph struct {
	Heap
	node uint32
	root Ref
}

func (*graph) WalkAnonymous()     {}
func (*graph) EachRoot(func(Ref)) {}

func newGraph(t rapid.TB, exact bool) *graph {
	g := &graph{}
	if err := g.Init(1 << 24); err != nil {
		t.Fatal(err)
	}
	if exact {
		g.StoreExactly(hash.NewPool())
	}
	g.node = g.AddLayout(Layout{Key: hash.Name("node"), Words: number + 1, Refs: []uint16{left, right}, Shares: []uint16{left, right}})
	g.root = g.NewPermanent(g.node, 0, hash.Name("root"), Escaped)
	first := g.New(g.node, 0)
	g.SetRef(g.root, left, first)
	g.SetRef(first, left, g.New(g.node, 0))
	g.Freeze([]Ref{g.root}, nil)
	return g
}

// reachable lists the live nodes in an order that their shape determines.
func (g *graph) reachable() ([]Ref, map[Ref]int) {
	nodes, index := []Ref{g.root}, map[Ref]int{0: -1, g.root: 0}
	for i := 0; i < len(nodes); i++ {
		for _, word := range []uint32{left, right} {
			next := Ref(g.Word(nodes[i], word))
			if _, seen := index[next]; !seen {
				index[next], nodes = len(nodes), append(nodes, next)
			}
		}
	}
	return nodes, index
}

func (g *graph) shape() string {
	var text strings.Builder
	nodes, index := g.reachable()
	for _, r := range nodes {
		fmt.Fprint(&text, index[Ref(g.Word(r, left))], index[Ref(g.Word(r, right))], g.Word(r, number), ";")
	}
	return text.String()
}

func (g *graph) mutate(t *rapid.T) {
	nodes, _ := g.reachable()
	node, side := rapid.SampledFrom(nodes).Draw(t, "node"), uint32(rapid.IntRange(left, right).Draw(t, "side"))
	switch rapid.IntRange(0, 3).Draw(t, "action") {
	case 0:
		g.Set(node, number, rapid.Uint64Range(0, 1).Draw(t, "number"))
	case 1:
		g.SetRef(node, side, g.New(g.node, 0))
	case 2:
		g.SetRef(node, side, rapid.SampledFrom(append(nodes, 0)).Draw(t, "target"))
	default:
		g.New(g.node, 0)
	}
}

func TestFingerprintsTellHeapsApartAndSurviveUndoAndCollection(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := newGraph(t, rapid.Bool().Draw(t, "exact"))
		defer g.Close()
		type marked struct {
			Checkpoint
			shape string
			sum   hash.Sum
		}
		var marks []*marked
		shapes := map[hash.Sum]string{}
		for range 40 {
			mark := &marked{shape: g.shape(), sum: g.Fingerprint(g, false)}
			if earlier, seen := shapes[mark.sum]; seen && earlier != mark.shape {
				t.Fatalf("%s and %s share a fingerprint", earlier, mark.shape)
			}
			shapes[mark.sum], marks = mark.shape, append(marks, mark)
			g.Mark(&mark.Checkpoint)
			for range rapid.IntRange(1, 3).Draw(t, "writes") {
				g.mutate(t)
			}
			if shape, sum := g.shape(), g.Fingerprint(g, false); rapid.Bool().Draw(t, "collect") {
				if g.Collect(func(func(Ref) Ref) {}, nil); g.shape() != shape || g.Fingerprint(g, false) != sum {
					t.Fatalf("collecting changed %s to %s, or its fingerprint", shape, g.shape())
				}
			}
			if back := rapid.IntRange(-3, len(marks)-1).Draw(t, "back"); back >= 0 {
				marks = marks[:back+1]
				if g.Rewind(&marks[back].Checkpoint); g.shape() != marks[back].shape || g.Fingerprint(g, false) != marks[back].sum {
					t.Fatalf("undoing gave %s for %s, or another fingerprint", g.shape(), marks[back].shape)
				}
			}
		}
	})
}

func TestOrderOfAllocationAndGarbageDoNotCount(t *testing.T) {
	for _, exact := range []bool{false, true} {
		g := newGraph(t, exact)
		var root Checkpoint
		g.Mark(&root)
		sums := map[hash.Sum]bool{}
		for _, sides := range [][]uint32{{left, right}, {right, right, left}} {
			g.Rewind(&root)
			for _, side := range sides {
				node := g.New(g.node, 0)
				g.Set(node, number, uint64(side))
				g.SetRef(g.root, side, node)
			}
			sums[g.Fingerprint(g, false)] = true
		}
		if g.Close(); len(sums) != 1 {
			t.Errorf("exact %v: equal heaps have %d fingerprints", exact, len(sums))
		}
	}
}

func TestJournalOfALongTransitionStaysSmall(t *testing.T) {
	g := newGraph(t, false)
	defer g.Close()
	var root Checkpoint
	g.Mark(&root)
	before := g.Fingerprint(g, false)
	for i := range uint64(10 * minLogRoom) {
		g.Set(g.root, number, i+1)
	}
	if g.Logged > 2*minLogRoom {
		t.Errorf("%d entries for one word", g.Logged)
	}
	if g.Rewind(&root); g.Word(g.root, number) != 0 || g.Fingerprint(g, false) != before {
		t.Error("the writes were not undone")
	}
}
