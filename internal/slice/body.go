package slice

import (
	"encoding/binary"
	"slices"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

// step is an instruction that may be left out.
type step struct {
	at int
	// run is needed if the instruction is, and check if at least its chance of throwing or blocking is.
	run, check node
	// field is what it reads or writes, and container an array or an atomic number that it makes.
	field     *field
	container node
	// noun names a choice or a print, for the report.
	noun string
}

// operand is what is in a slot. A long or a double is in both of its two.
type operand struct {
	node
	facts
}

// facts are what a block can tell of a value by itself.
type facts struct {
	bounded   bool
	low, high int64
	// lengthOf is the array whose length it is, and text the constant string that it is.
	lengthOf node
	text     string
}

func between(low, high int64) facts { return facts{bounded: true, low: low, high: high} }

// variable is a local's slot, or else the complement of a place on the operand stack.
type variable int

// body adds one method to the graph.
type body struct {
	*analysis
	*method
	pool  *cf.Pool
	block *block
	stack []operand
	// unresolved lists the reads whose writes lie in other blocks.
	unresolved []read
}

type read struct {
	*block
	variable
}

func (a *analysis) analyse(m *method) {
	b := &body{analysis: a, method: m, pool: &m.class.Pool}
	blocks := b.findBlocks()
	if blocks == nil {
		m.hazard = m.place(0).String() + " has subroutines, as only very old compilers made them"
		a.makeOpaque(m)
		return
	}
	b.linkControl(blocks)
	for _, b.block = range blocks {
		b.stack = b.stack[:0]
		for depth := range b.block.depth {
			b.stack = append(b.stack, b.valueIn(b.block, ^variable(depth)))
		}
		for at := b.block.start; at < b.block.end; at += cf.InstructionLength(m.code.Bytecode, at) {
			b.instruction(at)
		}
		for depth, value := range b.stack {
			b.write(^variable(depth), value)
		}
	}
	for i := 0; i < len(b.unresolved); i++ {
		b.resolve(b.unresolved[i])
	}
	slices.SortFunc(m.steps, func(a, b step) int { return a.at - b.at })
}

func (b *body) indexAt(at int) uint16 { return binary.BigEndian.Uint16(b.code.Bytecode[at+1:]) }

func (b *body) write(v variable, value operand) {
	if b.block.writes == nil {
		b.block.writes = map[variable][]operand{}
	}
	b.block.writes[v] = append(b.block.writes[v], value)
}

// valueIn is a variable's latest value in a block.
func (b *body) valueIn(k *block, v variable) operand {
	if writes := k.writes[v]; writes != nil {
		return writes[len(writes)-1]
	}
	return operand{node: b.valueBefore(k, v)}
}

func (b *body) valueBefore(k *block, v variable) node {
	if k.entry == nil {
		k.entry = map[variable]node{}
	}
	if k.entry[v] == 0 {
		k.entry[v], b.unresolved = b.variable(), append(b.unresolved, read{k, v})
	}
	return k.entry[v]
}

func (b *body) resolve(r read) {
	merged := r.entry[r.variable]
	if r.start == 0 && r.variable >= 0 && int(r.variable) < len(b.params) {
		b.assign(b.params[r.variable], merged)
	}
	for _, k := range r.before {
		b.assign(b.valueIn(k, r.variable).node, merged)
	}
	for _, k := range r.covered {
		if r.variable < 0 {
			b.arrive(merged)
			b.link(merged, r.reached)
			break
		}
		b.assign(b.valueBefore(k, r.variable), merged)
		for _, value := range k.writes[r.variable] {
			b.assign(value.node, merged)
		}
	}
}

// copyOf is a value of its own, so that it is needed only if this use of the original is.
func (b *body) copyOf(value operand) operand {
	copied := b.variable()
	b.assign(value.node, copied)
	b.link(copied, b.block.reached)
	return operand{copied, value.facts}
}

// use makes a node need some operands, and the present block.
func (b *body) use(n node, operands ...operand) node {
	b.link(n, b.block.reached)
	for _, o := range operands {
		b.link(n, o.node)
	}
	return n
}

// act makes a node an effect, which needs the method to be called.
func (b *body) act(n node) { b.link(n, b.block.acts) }

// keep makes a node an effect that is always needed.
func (b *body) keep(n node) { b.keepIn(b.block, n) }

func (a *analysis) keepIn(k *block, n node) {
	a.link(n, k.acts)
	a.link(k.throws, n)
	a.root(n)
}

// keepUnless is keep, but for a condition that is tested once all values have been followed.
func (b *body) keepUnless(n node, safe func() bool) node {
	k := b.block
	b.later(func() {
		if !safe() {
			b.keepIn(k, n)
		}
	})
	return n
}

func (b *body) nullCheck(reference operand) node {
	return b.keepUnless(b.use(b.node(), reference), func() bool { return b.least[reference.node] >= notNull })
}

// readContents and writeContents join a node to the primitives of an array, or the state of an object of the library's.
func (b *body) readContents(n node, of operand) {
	b.later(func() { b.link(n, b.contentsOf(of.node)) })
}

func (b *body) writeContents(n node, of operand) {
	b.act(n)
	b.later(func() { b.link(b.contentsOf(of.node), n) })
}
