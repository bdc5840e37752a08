package lang

import (
	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/nullmessage"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

func registerThrowables(l *vm.Library) {
	l.Class("java/lang/Throwable").AddField("vm$hiddenTop", "Z").Native("fillInStackTrace(I)Ljava/lang/Throwable;", fillInStackTrace)
	l.Class("java/lang/NullPointerException").Native("getExtendedNPEMessage", func(c *vm.Call) {
		if frames := c.Backtrace(c.RefField(c.Ref(0), "backtrace")); len(frames) > 0 && c.Get(c.Ref(0), "vm$hiddenTop") == 0 {
			if method := frames[0].Method; method.IsFromFile() && !method.Is(cf.AccNative) {
				if message := nullmessage.Describe(method.File, method.Member, frames[0].BCI); message != "" {
					c.ReturnString(message)
				}
			}
		}
	})
	l.Class("java/lang/StackTraceElement").Native("initStackTraceElements", func(c *vm.Call) {
		backtrace := c.NotNull(c.Ref(1))
		if !c.ClassOf(backtrace).IsArray() {
			backtrace = c.RefField(backtrace, "backtrace")
		}
		frames := c.Backtrace(backtrace)
		for i, element := range c.Refs(c.Ref(0)) {
			FillElement(c.Machine, element, frames[i])
		}
	})
}

func fillInStackTrace(c *vm.Call) {
	throwable := c.Ref(0)
	class := c.ClassOf(throwable)
	making := func(method *vm.Method) bool {
		return (method.Name == "<init>" || method.Name == "fillInStackTrace") && class.Extends(method.Class)
	}
	frames := c.TraceOf(c.Self(), making)
	for frame := range c.Frames(c.Self()) {
		if !making(frame.Method) {
			c.Set(throwable, "vm$hiddenTop", vm.Bool(!frame.Listed()))
			break
		}
	}
	c.SetRefField(throwable, "backtrace", c.NewBacktrace(frames))
	c.Set(throwable, "depth", uint64(len(frames)))
	c.ReturnRef(throwable)
}

// FillElement sets the fields of a StackTraceElement.
func FillElement(m *vm.Machine, element vm.Ref, frame vm.Frame) {
	class, line := frame.Method.Class, frame.Line()
	if line == 0 {
		line = -1
	}
	m.SetRefField(element, "declaringClassObject", m.Mirror(class))
	m.SetRefField(element, "declaringClass", m.Literal(class.JavaName()))
	m.SetRefField(element, "methodName", m.Literal(frame.Method.Name))
	m.Set(element, "lineNumber", vm.Int(line))
	if file := class.File.SourceFile(); file != "" {
		m.SetRefField(element, "fileName", m.Literal(file))
	}
	if loader := m.LoaderObject(class.Loader); loader != 0 {
		m.SetRefField(element, "classLoaderName", m.RefField(loader, "name"))
	}
	if module := m.ModuleOf(class); module != 0 {
		m.SetRefField(element, "moduleName", m.RefField(module, "name"))
	}
}

// NewElements makes a StackTraceElement[].
func NewElements(m *vm.Machine, frames []vm.Frame) vm.Ref {
	const name = "java/lang/StackTraceElement"
	m.EnsureInitialized(m.Class(name))
	elements := make([]vm.Ref, len(frames))
	for i, frame := range frames {
		elements[i] = m.New(m.Class(name))
		FillElement(m, elements[i], frame)
	}
	return m.NewRefs(name, elements...)
}
