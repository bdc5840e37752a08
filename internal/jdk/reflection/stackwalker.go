package reflection

import (
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/jdk/lang"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// A walk lists the whole stack as it begins, which bypasses the JDK's batches. Their protocol
// differs in each release, and they would need a MemberName for every frame.
const (
	streamFactory = "java/lang/StackStreamFactory"
	traverser     = streamFactory + "$StackFrameTraverser"
	frameInfo     = "java/lang/StackFrameInfo"
	// classFrameInfo, in the releases that have it, is a frame that knows only its class.
	classFrameInfo = "java/lang/ClassFrameInfo"
	stackFrame     = "java/lang/StackWalker$StackFrame"
	// walkedFrames holds a traverser's frames, and framePlace a frame's backtrace of one entry.
	walkedFrames = "vm$frames"
	framePlace   = "vm$place"
)

func registerStackWalker(l *vm.Library) {
	l.Class(streamFactory).Native("checkStackWalkModes", host.Constant(1))
	l.Class(streamFactory+"$AbstractStackWalker").Native("beginStackWalk", beginWalk)
	l.Class(streamFactory+"$CallerClassFinder").Native("findCaller", findCaller)
	l.Class(traverser).AddField(walkedFrames, "[Ljava/lang/Object;").Native("nextStackFrame", nextFrame).Rewrite("tryAdvance", tryAdvance)
	l.Class(frameInfo).AddField(framePlace, "[J").
		Native("declaringClass", func(c *vm.Call) { c.ReturnRef(c.Mirror(frameArg(c, 0).Method.Class)) }).
		Native("getMethodName", func(c *vm.Call) { c.ReturnRef(c.Literal(frameArg(c, 0).Method.Name)) }).
		Native("getDescriptor", func(c *vm.Call) { c.ReturnRef(c.Literal(frameArg(c, 0).Method.Descriptor)) }).
		Native("isNativeMethod", func(c *vm.Call) { c.ReturnBool(frameArg(c, 0).Method.Is(cf.AccNative)) }).
		Rewrite("getMethodType", methodType)
	l.Class("java/lang/StackTraceElement").Native("initStackTraceElement", func(c *vm.Call) { lang.FillElement(c.Machine, c.Ref(0), frameArg(c, 1)) })
}

func frameArg(c *vm.Call, i int) vm.Frame { return c.Backtrace(c.RefField(c.Ref(i), framePlace))[0] }

// isGlue reports whether a frame is one that a JVM would not have at all.
func isGlue(frame vm.Frame) bool {
	return frame.Method.Slot < 0 || frame.Method.Class.Name == vm.GlueClass
}

func isReflective(frame vm.Frame) bool {
	switch frame.Method.Class.Name {
	case methodClass, constructorClass, methodAccessor, constructorAccessor:
		return true
	}
	return false
}

// walkable lists the frames, under those of the walker itself, that keep accepts.
func walkable(c *vm.Call, keep func(vm.Frame) bool) []vm.Frame {
	var frames []vm.Frame
	inWalker := true
	for frame := range c.Frames(c.Self()) {
		name := frame.Method.Class.Name
		inWalker = inWalker && (name == "java/lang/StackWalker" || strings.HasPrefix(name, streamFactory))
		if !inWalker && !isGlue(frame) && keep(frame) {
			frames = append(frames, frame)
		}
	}
	return frames
}

func hasOption(c *vm.Call, walker vm.Ref, name string) bool {
	options := c.Class("java/lang/StackWalker$Option")
	return options.Field(name) != nil && c.CallVirtual(walker, "hasOption", "", c.Get(options.Statics(), name)) != 0
}

func beginWalk(c *vm.Call) {
	walk := c.Ref(0)
	class, walker := c.ClassOf(walk), c.RefField(walk, "walker")
	if class.Name != traverser {
		c.Unsupported("a stack walk that reads locals and operands")
	}
	hidden := hasOption(c, walker, "SHOW_HIDDEN_FRAMES")
	reflective := hidden || hasOption(c, walker, "SHOW_REFLECT_FRAMES")
	classOnly, retainClass := hasOption(c, walker, "DROP_METHOD_INFO"), c.Get(walker, "retainClassRef") != 0
	var infos []vm.Ref
	for _, frame := range walkable(c, func(f vm.Frame) bool { return (hidden || f.Listed()) && (reflective || !isReflective(f)) }) {
		infos = append(infos, newFrameInfo(c.Machine, frame, classOnly, retainClass))
	}
	c.SetRefField(walk, walkedFrames, c.NewRefs(objectClass, infos...))
	c.Set(walk, "anchor", 1) // the walk is open
	c.TailCall(class.FindMethod("consumeFrames", "()"+anyObject), uint64(walk))
}

// newFrameInfo leaves the class uninitialised, since its initialiser only starts java.lang.invoke.
func newFrameInfo(m *vm.Machine, frame vm.Frame, classOnly, retainClass bool) vm.Ref {
	var info vm.Ref
	if classOnly {
		info = m.New(m.Class(classFrameInfo))
		m.SetRefField(info, "classOrMemberName", m.Mirror(frame.Method.Class))
	} else {
		info = m.New(m.Class(frameInfo))
		m.SetRefField(info, framePlace, m.NewBacktrace([]vm.Frame{frame}))
		m.Set(info, "bci", vm.Int(frame.BCI))
	}
	switch {
	case !retainClass:
	case m.ClassOf(info).Field("retainClassRef") != nil:
		m.Set(info, "retainClassRef", 1)
	default:
		m.Set(info, "flags", m.Get(m.Class(classFrameInfo).Statics(), "RETAIN_CLASS_REF_BIT"))
	}
	return info
}

func nextFrame(c *vm.Call) {
	walk := c.Ref(0)
	if frames, depth := c.RefField(walk, walkedFrames), int(c.Get(walk, "depth")); depth < c.Heap.Len(frames) {
		c.Set(walk, "depth", vm.Int(depth+1))
		c.Return(c.Element(frames, depth))
	}
}

func tryAdvance(a *cf.Asm) {
	const state = streamFactory + "$WalkerState"
	exhausted := a.Label()
	a.Op(cf.Aload0).Field(cf.Getstatic, state, "OPEN", "L"+state+";").Invoke(cf.Invokevirtual, traverser, "checkState", "(L"+state+";)V")
	a.Op(cf.Aload0).Invoke(cf.Invokevirtual, traverser, "nextStackFrame", "()L"+stackFrame+";").Op(cf.Astore2, cf.Aload2).Jump(cf.Ifnull, exhausted)
	a.Op(cf.Aload1, cf.Aload2).Invoke(cf.Invokeinterface, "java/util/function/Consumer", "accept", "("+anyObject+")V").Int(1).Op(cf.Ireturn)
	a.Bind(exhausted).Int(0).Op(cf.Ireturn)
}

func methodType(a *cf.Asm) {
	a.Op(cf.Aload0).Invoke(cf.Invokevirtual, frameInfo, "getDescriptor", "()Ljava/lang/String;").
		Op(cf.Aload0).Invoke(cf.Invokevirtual, frameInfo, "getDeclaringClass", "()Ljava/lang/Class;").
		Invoke(cf.Invokevirtual, classClass, "getClassLoader0", "()Ljava/lang/ClassLoader;").
		Invoke(cf.Invokestatic, "java/lang/invoke/MethodType", "fromMethodDescriptorString", "(Ljava/lang/String;Ljava/lang/ClassLoader;)Ljava/lang/invoke/MethodType;").
		Op(cf.Areturn)
}

func findCaller(c *vm.Call) {
	frames := walkable(c, func(f vm.Frame) bool {
		return f.Listed() && !isReflective(f) && f.Method.Class.Package() != "java/lang/invoke"
	})
	if len(frames) < 2 {
		c.Throw("java/lang/IllegalCallerException", "no caller frame")
	}
	c.ReturnRef(c.Mirror(frames[1].Method.Class))
}
