package symbolic

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/code"
	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/smt"
	"github.com/sojourner-mc/sojourner/internal/testgen"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Calls has one for each path through the symbolic methods. It is attached to a result.
type Calls struct {
	All []testgen.Call
	// Dropped is set if there were more than MostCalls.
	Dropped bool
}

// MostCalls bounds the paths that are kept.
const MostCalls = 20_000

type callBook struct {
	Calls
	routes map[uint64]bool
}

// activeCall is a target's, on the present path. It is replaced, never changed, so that backtracking can undo that.
type activeCall struct {
	outer  *activeCall
	thread uint64
	depth  int
	method *vm.Method
	args   []input
	// values are the receiver's and the arguments', and statics those read so far, as they were.
	values  []shot
	statics []fieldShot
	touched []*vm.Field
	album   album
	// entered is the trail when the call began.
	entered *Event
	// route stands for the turns taken.
	route    uint64
	obstacle string
}

func (x *Executor) beginCall(c *vm.Call, args []input) {
	x.obstruct("it calls another symbolic method")
	call := &activeCall{outer: x.calls, thread: c.Self().Name(), depth: c.Depth() + 1, method: c.Target, args: args, album: album{}, entered: x.trail}
	for i, descriptor := range c.Target.Parameters() {
		call.values = append(call.values, x.shoot(call.album, c.Arg(i), descriptor))
	}
	if len(c.Threads()) > 1 {
		call.obstacle = "other threads run beside it"
	}
	vm.Assign(x.m, &x.calls, call)
}

// amend changes the running thread's innermost call, if it has one.
func (x *Executor) amend(change func(*activeCall)) {
	if x.calls != nil && x.calls.thread == x.m.Self().Name() {
		amended := *x.calls
		change(&amended)
		vm.Assign(x.m, &x.calls, &amended)
	}
}

func (x *Executor) obstruct(reason string) {
	x.amend(func(call *activeCall) { call.obstacle = reason })
}

func (x *Executor) noteTurn(in *vm.Instruction, way int) {
	x.amend(func(call *activeCall) {
		call.route = hash.Derive(call.route^hash.Name(in.Method.Name), uint64(in.Position)<<32|uint64(way))
	})
}

func (x *Executor) noteDone(in *vm.Instruction) {
	field := in.Field
	switch {
	case in.Tests() && in.Method.Class.Program && in.Op == code.Switch:
		x.noteTurn(in, x.m.Position())
	case in.Tests() && in.Method.Class.Program:
		x.noteTurn(in, int(vm.Bool(x.m.Position() != in.Position+1)))
	case field != nil && field.IsStatic() && field.Class.Program && field.Access&cf.AccFinal == 0 && !slices.Contains(x.calls.touched, field):
		x.amend(func(call *activeCall) {
			if call.touched = append(slices.Clip(call.touched), field); in.Defines() {
				call.album = maps.Clone(call.album)
				call.statics = append(slices.Clip(call.statics), fieldShot{field, x.shoot(call.album, in.Registers[in.A], field.Descriptor)})
			}
		})
	}
}

func (x *Executor) followCall(in *vm.Instruction) {
	if call := x.calls; in.Op >= code.Return && in.Op <= code.ReturnVoid && call.depth == in.Depth && call.thread == x.m.Self().Name() {
		x.endCall(in.Operands[1], 0)
	}
}

// Caught implements vm.Watcher.
func (x *Executor) Caught(throwable vm.Ref, depth int) {
	for x.calls != nil && x.calls.depth > depth && x.calls.thread == x.m.Self().Name() {
		x.endCall(0, throwable)
	}
}

// Did implements vm.Watcher.
func (x *Executor) Did(deed *vm.Deed) {
	switch deed.Kind {
	case trace.Start:
		x.obstruct("it starts a thread")
	case trace.Choose:
		x.obstruct("it makes a choice with Verify")
	}
}

// Moved implements vm.Watcher. Only what this transition made can move, so no other path's calls are affected.
func (x *Executor) Moved(move func(vm.Ref) vm.Ref) {
	for call := x.calls; call != nil; call = call.outer {
		moved := album{}
		for object, picture := range call.album {
			moved[move(object)] = picture
		}
		vm.Assign(x.m, &call.album, moved)
	}
}

func (x *Executor) endCall(result uint64, throwable vm.Ref) {
	call, book := x.calls, &x.session.calls
	vm.Assign(x.m, &x.calls, call.outer)
	method := call.method
	done := testgen.Call{Class: method.Class.Name, Method: method.Name, Descriptor: method.Descriptor, Obstacle: call.obstacle}
	if throwable != 0 {
		done.Throws = x.m.ClassOf(throwable).Name
	}
	route := hash.Derive(call.route, hash.Name(method.String()+done.Throws))
	if book.routes[route] || len(book.All) == MostCalls {
		book.Dropped = book.Dropped || !book.routes[route]
		return
	} else if book.routes == nil {
		book.routes = map[uint64]bool{}
	}
	book.routes[route] = true
	model, small := x.modestModel(x.Facts())
	if !small {
		model, done.Obstacle = &smt.Model{}, "it needs an array or a string too long to build"
	}
	d := x.newDeveloper(model, call.album)
	x.describeInputs(&done, call, d)
	if _, descriptor := cf.SplitDescriptor(method.Descriptor); throwable == 0 && descriptor != "V" {
		after := album{}
		picture := x.shoot(after, result, descriptor)
		value := d.then(after).value(picture)
		done.Result = &value
	}
	book.All = append(book.All, done)
}

func (x *Executor) describeInputs(done *testgen.Call, call *activeCall, d *developer) {
	var constrained []*smt.Term
	for e := x.trail; e != call.entered; e = e.Before {
		if e.Condition != nil {
			done.Condition, constrained = append(done.Condition, e.Condition.String()), append(constrained, e.Condition.Variables()...)
		} else if e.input != nil && !strings.ContainsAny(e.input.name, ".[") {
			done.Obstacle = "it takes inputs of its own"
		}
	}
	slices.Reverse(done.Condition)
	values := call.values
	if !call.method.IsStatic() {
		if receiver := d.value(values[0]); call.method.Name != "<init>" {
			done.Receiver = &receiver
		}
		values = values[1:]
	}
	for i, in := range call.args {
		name, _, _ := strings.Cut(in.name, "#")
		arg := testgen.Argument{Name: name, Value: d.value(values[i])}
		if in.key != "" {
			arg.Variable = fmt.Sprintf("%s_%d_%s", name, i+1, variableKind(in.descriptor))
			arg.Free = values[i].term != nil && !slices.Contains(constrained, values[i].term.Variables()[0])
		}
		done.Args = append(done.Args, arg)
	}
	for _, static := range call.statics {
		done.Statics = append(done.Statics, d.field(static))
	}
}

func variableKind(descriptor string) string {
	switch {
	case descriptor == "Ljava/lang/String;":
		return "SYMSTRING"
	case isReference(descriptor):
		return "SYMREF"
	case SortOf(descriptor[0]).IsFloating():
		return "SYMREAL"
	}
	return "SYMINT"
}
