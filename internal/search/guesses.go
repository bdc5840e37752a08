package search

// An abstract system guesses where the real one goes just one way. So a way out of a cycle that needs a guess may
// not exist, and the choices that the cycle would release go unexplored.

// guessGraph has every edge of the stalled states, with nil for any state that is not stalled.
type guessGraph struct {
	sources map[*stallNode][]*stallNode
	// ways counts the edges of each state whose choices are guesses.
	ways map[*stallNode]int
}

func (g *guessGraph) connect(from, to *stallNode, guessed bool) {
	if g.sources == nil {
		g.sources, g.ways = map[*stallNode][]*stallNode{}, map[*stallNode]int{}
	}
	if g.sources[to] = append(g.sources[to], from); guessed {
		g.ways[from]++
	}
}

// MayStall reports whether some guesses would keep the threads cycling among stalled states for ever, whatever
// else is chosen. It is for a pass that is complete, and can be asked once.
func (p *Pass) MayStall() bool {
	g, escapes := &p.guesses, map[*stallNode]bool{}
	for queue := []*stallNode{nil}; len(queue) > 0; queue = queue[1:] {
		for _, from := range g.sources[queue[0]] {
			if g.ways[from] > 1 {
				g.ways[from]--
			} else if !escapes[from] {
				delete(g.ways, from)
				escapes[from], queue = true, append(queue, from)
			}
		}
	}
	return len(g.ways) > 0
}
