package ext

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/code"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// effects is what a hook that comes before an instruction has asked for.
type effects struct {
	outcome int
	// answers holds the choices made so far, and answered counts the bytes of those that this run has used.
	answers     string
	answered    int
	result      uint64
	invoked     *vm.Method
	invokedArgs []uint64
}

const (
	proceeds = iota
	waits
	invokes
	replaces
)

// stopped is the value of a panic that leaves a hook whose thread has stopped. The hook runs again.
type stopped struct{}

// misuse is the value of a panic that reports a mistake in a hook.
type misuse string

func (m misuse) Error() string { return string(m) }

func misuseIn(l *Listener, what string) error {
	return &verdict.InputError{Text: fmt.Sprintf("the listener %s cannot use %s.\nSee docs/extending.md for what each hook may do.", l.Name, what)}
}

// requireLive guards against addresses that a collection or a backtrack has since made wild.
func (e *Event) requireLive() {
	if e.over {
		panic(misuse("an event or a value was used after its hook had returned"))
	}
}

// inThread reports whether the hook runs as part of a thread's step.
func (e *Event) inThread() bool { return e.s.m.Self() != nil && e.kind != onState }

func (e *Event) require(allowed bool, action string) {
	if e.requireLive(); !allowed || e.powerless {
		panic(misuse(action + " cannot be used there"))
	}
}

// Fail ends the execution as a violation of a property. It does not return.
func (e *Event) Fail(property, message string) {
	e.require(e.step == nil && property != "", "Fail")
	if e.in != nil && !e.before && !returns(e.in) {
		e.s.m.StandAt(e.in)
	}
	e.s.m.Fail(verdict.Kind(property), message)
}

// Prune drops the execution, which makes the search incomplete for the reason given. It does not return.
func (e *Event) Prune(reason string) {
	e.require(true, "Prune")
	if e.step == nil || e.step.To != 0 && e.step.New {
		e.s.Leave(reason)
		e.s.m.Abandon()
	}
	panic(stopped{}) // there was nothing left to drop
}

// Stop ends the search, which is then incomplete for the reason given.
func (e *Event) Stop(reason string) { e.s.stop(reason) }

// Break ends the transition once the running thread stands between two instructions. The state
// there is stored and matched, and any thread may go on from it.
func (e *Event) Break() {
	e.require(e.inThread(), "Break")
	e.s.m.Yield()
}

// Choose makes the search try each number from 0 to count-1. The hook is run again from its start for
// each, so it should choose before it has any effect.
func (e *Event) Choose(count int) int {
	if e.require(e.before, "Choose"); count < 1 {
		panic(misuse("Choose needs at least one value"))
	}
	if e.answered == len(e.answers) {
		answer, ok := e.s.m.Choose(int64(count))
		if !ok {
			panic(stopped{})
		}
		e.answers += fmt.Sprint(answer, " ")
	}
	word, _, _ := strings.Cut(e.answers[e.answered:], " ")
	answer, _ := strconv.Atoi(word)
	e.answered += len(word) + 1
	return answer
}

// Replace gives a result in place of the work. A Call or a native returns it at once. An Instruction
// that computes, reads or writes is skipped, and a test jumps if the result is true. A result is a
// number, a bool, a string, a Value or nil.
func (e *Event) Replace(result any) {
	descriptor := "V"
	switch e.require(e.before && e.kind != onReturn, "Replace"); {
	case e.kind != onInstruction:
		descriptor = resultOf(e.method)
	case e.in.Tests() && e.in.Op != code.Switch:
		descriptor = "Z"
	case e.in.Defines():
		descriptor = e.resultType()
		e.require(descriptor != "" && e.in.Op != code.New, "Replace")
	default:
		e.require(e.accessedType() != "", "Replace")
	}
	if e.outcome = replaces; descriptor != "V" {
		e.result = e.convert(result, descriptor)
	}
}

// Throw makes the running thread throw a new throwable, by its class's binary name. It does not return.
func (e *Event) Throw(class, message string) {
	m := e.s.m
	e.require(e.before || e.in != nil && !returns(e.in) && !e.in.Op.IsCall(), "Throw")
	thrown := e.class(class)
	if thrown == nil || !thrown.Extends(m.Class("java/lang/Throwable")) {
		panic(misuse(class + " is no throwable on the class path"))
	}
	constructor, args := thrown.Declared("<init>", "(Ljava/lang/String;)V"), []uint64{uint64(m.NewString(message))}
	if constructor == nil {
		constructor = thrown.Declared("<init>", "(Ljava/lang/Object;)V")
	}
	if plain := thrown.Declared("<init>", "()V"); plain != nil && (message == "" || constructor == nil) {
		constructor, args = plain, nil
	} else if constructor == nil {
		panic(misuse(class + " has no constructor that takes a message or nothing"))
	}
	m.RaiseNew(e.in, constructor, args)
}

// Invoke has the running thread call a method, named as in Natives, once the hook has returned and
// before the event goes on. The receiver, if there is one, comes first. With Choose it offers a choice of calls.
func (e *Event) Invoke(name string, args ...any) {
	m := e.s.m
	e.require(e.before && e.in != nil && e.outcome == proceeds, "Invoke")
	className, simple, descriptor := splitMethod(name)
	var method *vm.Method
	if class := e.class(className); class != nil {
		method = class.FindMethod(simple, descriptor)
	}
	if method == nil || len(method.Parameters()) != len(args) || strings.HasPrefix(method.Name, "<") {
		panic(misuse(fmt.Sprintf("there is no method %s that takes %d values", name, len(args))))
	}
	if method.IsStatic() && !m.Initialize(method.Class) {
		panic(stopped{})
	}
	for i, descriptor := range method.Parameters() {
		e.invokedArgs = append(e.invokedArgs, e.convert(args[i], descriptor))
	}
	if !method.IsStatic() {
		method = m.Select(m.ClassOf(m.NotNull(vm.Ref(e.invokedArgs[0]))), method)
	}
	e.outcome, e.invoked = invokes, method
}

// Get reads a number that the listener keeps in the state; it is 0 until it is Set.
func (e *Event) Get(key string) int64 {
	e.seesOthers()
	return e.s.values.Get(entry{e.listener, key})
}

// Set keeps a number in the state. It is undone on backtracking, and tells states apart.
func (e *Event) Set(key string, value int64) {
	e.require(e.step == nil && e.kind != onState, "Set")
	e.seesOthers()
	e.s.values.Set(entry{e.listener, key}, value)
}

// Recall gives what Remember was last given on this path, or nil.
func (e *Event) Recall(key string) any {
	e.seesPath()
	if note := e.s.notes[entry{e.listener, key}]; note != nil {
		return *note
	}
	return nil
}

// Remember keeps a note, which must not be changed afterwards, until the search backtracks. Unlike Set
// it does not tell states apart, so it suits ranks and reports. A hook that judges by it needs EveryPath.
func (e *Event) Remember(key string, note any) {
	at := entry{e.listener, key}
	if e.s.notes[at] == nil {
		e.s.notes[at] = new(any)
	}
	if e.listener.EveryPath {
		e.seesOthers()
	}
	vm.Assign(e.s.m, e.s.notes[at], note)
}
