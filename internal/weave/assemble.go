package weave

import (
	"slices"
	"sort"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

// Woven is a method with its advice. It has no tables of lines or variables: Origin leads to the class file's.
type Woven struct {
	// File is the method's class, with a longer pool.
	File   *cf.Class
	Method *cf.Member
	pieces []piece
}

// piece is a stretch of woven code, which ends where the next begins.
type piece struct {
	start  int
	label  cf.Label
	origin int
	// depth counts the layers that enclose it. The method's own handlers make one more, the innermost.
	depth int
	added bool
}

// Origin gives the offset in the class file of the instruction that woven code is, replaces or was added to.
func (w *Woven) Origin(offset int) (origin int, added bool) {
	p := w.pieces[sort.Search(len(w.pieces), func(i int) bool { return w.pieces[i].start > offset })-1]
	return p.origin, p.added
}

type assembly struct {
	*Method
	a      *cf.Asm
	pieces []piece
	labels map[int]cf.Label
	// leaving holds the result or the throwable.
	leaving int
}

func (m *Method) assemble() (*Woven, error) {
	var s *assembly
	leaving := m.Local("J")
	file, member, err := m.Class.Rewrite(m.Member, func(a *cf.Asm) {
		s = &assembly{Method: m, a: a, labels: map[int]cf.Label{}, leaving: leaving}
		s.emit()
	})
	if err != nil {
		return nil, err
	}
	return &Woven{file, member, s.pieces}, nil
}

func (s *assembly) begin(origin, depth int, added bool) {
	label := s.a.Label()
	s.a.Bind(label)
	s.pieces = append(s.pieces, piece{s.a.Len(), label, origin, depth, added})
}

func (s *assembly) labelOf(offset int) cf.Label {
	if _, made := s.labels[offset]; !made {
		s.labels[offset] = s.a.Label()
	}
	return s.labels[offset]
}

func (s *assembly) emit() {
	for depth, l := range s.layers {
		s.begin(0, depth, true)
		for _, emit := range l.entry {
			emit(s.a)
		}
	}
	for _, in := range s.Instructions() {
		s.instruction(in)
	}
	exits := map[int]cf.Label{}
	for depth, l := range s.layers {
		if len(l.throws) > 0 {
			s.begin(0, depth, true)
			exits[depth] = s.pieces[len(s.pieces)-1].label
			s.a.Store("L", s.leaving)
			for _, emit := range l.throws {
				emit(s.a, s.leaving)
			}
			s.a.Load("L", s.leaving).Op(cf.Athrow)
		}
	}
	s.begin(0, 0, true)
	for _, h := range s.Code.Handlers {
		s.cover(s.labelOf(h.Target), h, func(p piece) bool { return p.depth > len(s.layers) && p.origin >= h.Start && p.origin < h.End })
	}
	for depth := range slices.Backward(s.layers) {
		if exit, wanted := exits[depth]; wanted {
			s.cover(exit, cf.Handler{}, func(p piece) bool { return p.depth > depth })
		}
	}
}

// cover adds a handler to each run of the pieces that it should cover.
func (s *assembly) cover(target cf.Label, h cf.Handler, covers func(piece) bool) {
	for i := 0; i < len(s.pieces); i++ {
		first := i
		for covers(s.pieces[i]) { // the last piece is empty, and outside every layer
			i++
		}
		if s.pieces[i].start > s.pieces[first].start {
			s.a.CopyHandler(s.pieces[first].label, s.pieces[i].label, target, h)
		}
	}
}

func (s *assembly) instruction(in *Instruction) {
	inside := len(s.layers) + 1
	s.a.Bind(s.labelOf(in.Offset))
	s.begin(in.Offset, inside, true)
	for _, emit := range in.before {
		emit(s.a)
	}
	s.replace(in, in.instead)
	if cf.FallsThrough(s.Code.Bytecode, in.Offset) {
		s.begin(in.Offset, inside, true)
		for _, emit := range slices.Backward(in.after) {
			emit(s.a)
		}
	}
}

// replace emits an instruction inside its replacements. One that drops the instruction counts as it.
func (s *assembly) replace(in *Instruction, instead []func(*cf.Asm, func())) {
	inside := len(s.layers) + 1
	s.begin(in.Offset, inside, false)
	if len(instead) > 0 {
		first := len(s.pieces) - 1
		instead[0](s.a, func() {
			s.pieces[first].added = true
			s.replace(in, instead[1:])
			s.begin(in.Offset, inside, true)
		})
		return
	}
	if in.Returns() && slices.ContainsFunc(s.layers, func(l layer) bool { return len(l.returns)+len(l.throws) > 0 }) {
		s.leave(in)
	}
	s.a.Copy(s.Code.Bytecode, in.Offset, s.labelOf)
}

// leave emits what comes between a return instruction's operand and itself.
func (s *assembly) leave(in *Instruction) {
	_, result := cf.SplitDescriptor(s.Descriptor)
	if result != "V" {
		s.a.Store(result, s.leaving)
	}
	for depth, l := range slices.Backward(s.layers) {
		s.begin(in.Offset, depth, true)
		for _, emit := range l.returns {
			emit(s.a, s.leaving, in.Offset)
		}
	}
	if s.begin(in.Offset, 0, false); result != "V" {
		s.a.Load(result, s.leaving)
	}
}
