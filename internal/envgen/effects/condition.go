package effects

import "math"

// condition says in which executions something happens. It is a binary decision diagram whose tests are
// in the order in which the method makes them, so the ways that meet after an if cancel out.
type condition struct {
	test    *value
	yes, no *condition
	order   int
	// vague is set if it depends on a guess.
	vague bool
}

var (
	always = &condition{order: math.MaxInt}
	never  = &condition{order: math.MaxInt}
)

// conditions keeps equal conditions identical.
type conditions struct {
	nodes map[condition]*condition
	known map[[3]*condition]*condition
	tests int
	// work is what is left of the analysis's budget. Once it is spent, results mean nothing.
	work int
}

func (c *conditions) node(like, yes, no *condition) *condition {
	if yes == no {
		return yes
	}
	key := condition{like.test, yes, no, like.order, like.test.vague || yes.vague || no.vague}
	if c.nodes[key] == nil {
		c.nodes[key] = &key
	}
	return c.nodes[key]
}

// holds makes the condition of a new test.
func (c *conditions) holds(test *value) *condition {
	c.tests++
	return c.node(&condition{test: test, order: c.tests}, always, never)
}

func (f *condition) split(order int) (yes, no *condition) {
	if f.order == order {
		return f.yes, f.no
	}
	return f, f
}

// choose is "if f then g else h".
func (c *conditions) choose(f, g, h *condition) *condition {
	key := [3]*condition{f, g, h}
	switch c.work--; {
	case f == always || g == h || c.work < 0:
		return g
	case f == never:
		return h
	case g == always && h == never:
		return f
	case c.known[key] == nil:
		top := f
		for _, other := range key {
			if other.order < top.order {
				top = other
			}
		}
		f1, f0 := f.split(top.order)
		g1, g0 := g.split(top.order)
		h1, h0 := h.split(top.order)
		c.known[key] = c.node(top, c.choose(f1, g1, h1), c.choose(f0, g0, h0))
	}
	return c.known[key]
}

func (c *conditions) and(f, g *condition) *condition { return c.choose(f, g, never) }
func (c *conditions) or(f, g *condition) *condition  { return c.choose(f, always, g) }
func (c *conditions) not(f *condition) *condition    { return c.choose(f, never, always) }

// given simplifies f for the executions in which known holds: Coudert and Madre's restrict.
func (c *conditions) given(f, known *condition) *condition {
	key := [3]*condition{f, known}
	switch c.work--; {
	case f.test == nil || known.test == nil || c.work < 0:
		return f
	case f == known:
		return always
	case c.known[key] != nil:
	case known.order < f.order:
		c.known[key] = c.given(f, c.or(known.yes, known.no))
	default:
		switch yes, no := known.split(f.order); {
		case yes == never:
			c.known[key] = c.given(f.no, no)
		case no == never:
			c.known[key] = c.given(f.yes, yes)
		default:
			c.known[key] = c.node(f, c.given(f.yes, yes), c.given(f.no, no))
		}
	}
	return c.known[key]
}
