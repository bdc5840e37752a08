// Package chartapi implements the natives of gov.nasa.jpf.sc.StateMachine: it reads a statechart's
// structure, offers it events, and checks its built-in properties.
package chartapi

import (
	"fmt"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

const (
	folder     = "gov/nasa/jpf/sc"
	stateClass = folder + "/State"
)

// Register adds this area to a library.
func Register(l *vm.Library) {
	host.AddSources(l, folder)
	l.Class(folder+"/StateMachine").
		Native("create", create).
		Native("describe", describe).
		Native("chooseEvent", running((*run).chooseEvent)).
		Native("callTrigger", running((*run).callTrigger)).
		Native("callAction", running((*run).callAction)).
		Native("completes", running(func(r *run, c *vm.Call) { c.ReturnBool(r.states[c.Int(0)].completes) })).
		Native("entered", running((*run).entered)).
		Native("fired", running((*run).fired)).
		Native("ambiguous", running((*run).ambiguous)).
		Native("finishStep", running((*run).finishStep)).
		Native("finishRun", running((*run).finishRun)).
		Native("send", running((*run).send)).
		Native("favoursSelf", running(func(r *run, c *vm.Call) { c.ReturnBool(!r.NoSelfPriority && !r.WholeQueues) })).
		Native("await", running((*run).await)).
		Native("wasVisited", running((*run).wasVisited)).
		Native("getEventId", running((*run).eventName)).
		Native("getEventArguments", running((*run).eventArguments)).
		Native("showMachine", running(func(r *run, _ *vm.Call) { r.logTree() })).
		Native("log", logParts)
}

// attachment is what a machine knows of statecharts.
type attachment struct {
	session *Session
	run     *run
}

type attachmentKey struct{}

func attachmentOf(m *vm.Machine) *attachment {
	a, known := m.Extensions[attachmentKey{}].(*attachment)
	if !known {
		a = &attachment{session: &Session{}}
		m.Extensions[attachmentKey{}] = a
	}
	return a
}

// running gives a native the chart under way. What a run keeps in Go is invisible to the reduction,
// which is sound while only one thread uses it.
func running(native func(*run, *vm.Call)) vm.Native {
	return func(c *vm.Call) {
		r := attachmentOf(c.Machine).run
		if r == nil || c.Self().Number() != 0 {
			c.Unsupported("driving a statechart from a thread other than main")
		}
		native(r, c)
	}
}

func refuse(format string, args ...any) {
	panic(&verdict.InputError{Text: fmt.Sprintf(format, args...)})
}

func create(c *vm.Call) {
	name := strings.TrimSpace(c.Text(0))
	if name == "" {
		refuse("there is no statechart to check.\nName its class in target.args, or use sojourner chart.")
	}
	internal := strings.ReplaceAll(name, ".", "/")
	class := c.Find(c.Loader(vm.AppLoader), internal)
	switch {
	case class == nil:
		cure := "Compile it, and name its folder in classpath."
		if near := text.Nearest(internal, c.Path.ClassNames()); near != "" {
			cure = "Did you mean " + text.Escape(strings.ReplaceAll(near, "/", ".")) + "?"
		}
		refuse("cannot find the statechart %s on the class path.\n%s", text.Escape(name), cure)
	case !class.Extends(c.Load(c.Target.Class.Loader, stateClass)):
		refuse("%s is no statechart.\nMake it extend gov.nasa.jpf.sc.State, or use sojourner check.", text.Escape(name))
	case class.Access&cf.AccAbstract != 0 || class.Declared("<init>", "()V") == nil:
		refuse("the statechart %s cannot be built.\nMake it a concrete top-level class whose constructor takes nothing.", text.Escape(name))
	}
	c.TailCall(c.Glue(class, "model", "()L"+stateClass+";", func(a *cf.Asm) {
		a.Type(cf.New, class.Name).Op(cf.Dup).Invoke(cf.Invokespecial, class.Name, "<init>", "()V").Op(cf.Areturn)
	}))
}

func describe(c *vm.Call) {
	if c.Self().Number() != 0 {
		c.Unsupported("driving a statechart from a thread other than main")
	}
	a := attachmentOf(c.Machine)
	chart, objects := discover(c.Machine, c.Ref(0), c.Ref(1))
	vm.Assign(c.Machine, &a.run, newRun(c.Machine, a.session, chart))
	c.ReturnRef(newStates(c.Machine, c.Load(c.Target.Class.Loader, stateClass), objects))
}

func logParts(c *vm.Call) {
	if r := attachmentOf(c.Machine).run; r != nil && r.logs() {
		var line strings.Builder
		for _, part := range c.Refs(c.Ref(0)) {
			line.WriteString(c.String(part))
		}
		r.log(line.String())
	}
}
