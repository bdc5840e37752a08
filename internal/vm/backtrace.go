package vm

import (
	"iter"
	"slices"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

const (
	maxBCI = 1<<16 - 1
	// maxBacktrace is the most frames that a throwable records, as on HotSpot.
	maxBacktrace = 1024
)

// Frame is a place in a method.
type Frame struct {
	Method *Method
	BCI    int
}

// Line is the frame's source line: 0 if unknown, and -2 in a native method.
func (f Frame) Line() int {
	method := f.Method
	if method.Is(cf.AccNative) {
		return -2
	}
	if body := method.File.Code(method.source); body != nil {
		return max(method.File.Line(body, f.BCI), 0)
	}
	return 0
}

// Listed reports whether stack traces show the frame.
func (f Frame) Listed() bool {
	method := f.Method
	return !method.unlisted && (method.Class.Program || !method.Class.File.HasAnnotation(method.Attributes, "Ljdk/internal/vm/annotation/Hidden;") &&
		!method.Class.File.HasAnnotation(method.Attributes, "Ljava/lang/invoke/LambdaForm$Hidden;"))
}

// Frames walks a thread's stack, innermost frame first.
func (m *Machine) Frames(t *Thread) iter.Seq[Frame] {
	return func(yield func(Frame) bool) {
		var callee *Method
		visit := func(record uint64) bool {
			method, instr := m.place(record)
			if method == nil || method.original != nil && method.original == callee {
				return true
			}
			callee = method
			return yield(Frame{method, int(method.body.Origins[instr].BCI)})
		}
		chunk := t.stack
		if t == m.self {
			if chunk = m.below; !visit(m.pc | again) {
				return
			}
			for depth := int(m.depth) - 1; depth > 0; depth-- {
				if !visit(m.calls[depth]) {
					return
				}
			}
		}
		for ; chunk != 0; chunk = m.chunkBelow(chunk) {
			records := make([]uint64, 0, chunkFrames)
			m.eachSavedFrame(chunk, func(s *site, _ []uint64) { records = append(records, s.record) })
			for _, record := range slices.Backward(records) {
				if !visit(record) {
					return
				}
			}
		}
	}
}

// Caller is the method so many frames under the running one. Past the bottom it is the machine's own.
func (m *Machine) Caller(depth int) (method *Method) {
	for frame := range m.Frames(m.self) {
		if method = frame.Method; depth == 0 {
			break
		}
		depth--
	}
	return method
}

// NewBacktrace packs frames in a long[], by content, so that equal traces are equal objects.
func (m *Machine) NewBacktrace(frames []Frame) Ref {
	frames = frames[:min(len(frames), maxBacktrace)]
	array := m.NewArray(m.ArrayOf(m.Primitive('J')), len(frames))
	for i, frame := range frames {
		m.SetElement(array, i, frame.Method.key|uint64(frame.BCI))
	}
	return array
}

// Backtrace unpacks what NewBacktrace made; nil for null.
func (m *Machine) Backtrace(array Ref) []Frame {
	var frames []Frame
	for i := range m.Heap.Len(array) {
		packed := m.Element(array, i)
		frames = append(frames, Frame{m.byKey[packed&^maxBCI], int(packed & maxBCI)})
	}
	return frames
}

// TraceOf lists the frames of a thread that a stack trace shows, after those that skip accepts at its top.
func (m *Machine) TraceOf(t *Thread, skip func(*Method) bool) []Frame {
	var frames []Frame
	for frame := range m.Frames(t) {
		if len(frames) == maxBacktrace {
			break
		}
		if frame.Listed() && (len(frames) > 0 || skip == nil || !skip(frame.Method)) {
			frames = append(frames, frame)
		}
	}
	return frames
}
