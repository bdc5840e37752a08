// Package effects finds what a method outside a unit does to the unit, and writes just that as Java.
//
// It runs the bytecode once on symbols, with callees in line, and gets a list of steps, each with the
// condition under which it is taken. What cannot be known, such as a native method's result, is a guess.
// A step that depends on no guess is a must effect, and any other a may effect. A stub is a slice of the
// list: the writes, calls and exceptions that the unit can notice, and the steps that those need.
package effects

import (
	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
)

// Role is what becomes of a class when the unit is closed.
type Role int

// The roles.
const (
	Real Role = iota
	Unit
	Stubbed
	// Emptied is Stubbed, with no analysis.
	Emptied
)

// World is the classes around a unit.
type World struct {
	*javasrc.Library
	Role func(class string) Role
	// Overridden reports whether a virtual call of a method may run the unit's code, or another stub's.
	Overridden func(javasrc.Member) bool
	// Implements reports whether an object of the unit's may be of a class.
	Implements func(class string) bool
	// Chain is the most fields in an access path.
	Chain int
}

// Method is the outcome of an analysis.
type Method struct {
	world  *World
	member javasrc.Member
	conditions
	steps []*step
	// chained is a constructor's call of this(...) or super(...).
	chained *step
	result  *value
	// alive is the executions that have got this far.
	alive *condition
}

type kind uint8

const (
	guess    kind = iota // an unknown value
	read                 // member, of args[0] unless it is static
	compute              // args[0], which may throw or must be read just now
	call                 // member, with any receiver first among the args
	create               // a new object, by the constructor member
	variable             // a value that changes, by its assignments
	assign               // args[1] to the variable args[0]
	write                // the last of args to member
	store                // args[2] to element args[1] of args[0]
	throw                // args[0]
	lost                 // an effect that cannot be written, on member or on args
)

type step struct {
	kind   kind
	when   *condition
	scopes []*scope
	member javasrc.Member
	args   []*value
	result *value
	// owner is the class through which source names the member.
	owner string
	// changes are the objects that a step alters. It matters if one of them does, or if it is vital.
	changes []*value
	vital   bool
	// caught gets a call's exception of one of the classes in catches.
	caught      *value
	catches     []string
	assignments []*step
	// hints are the numbers with which a guess is compared, and note describes a guess or a loss.
	hints []int64
	note  string
}

// scope is a loop, which goes round while again holds, or a block that holds a lock.
type scope struct {
	again, lock *value
	when        *condition
	// begins is the number of steps before it.
	begins int
}

// value is an expression that has no effect and cannot throw, unless it is the argument of a compute step.
type value struct {
	// of is its type. Booleans, chars, bytes and shorts mix with ints, as they do in bytecode.
	of       string
	constant javasrc.Constant
	// parameter counts from 1.
	parameter int
	step      *step
	operator  string
	args      []*value
	// when chooses between two args. class is the operand of instanceof, or of a class literal.
	when  *condition
	class string
	// depth is the number of fields in its access path.
	depth int
	vague bool
}

const (
	this  = "this"
	blank = "new" // an object whose constructor has not run
)

func constant(c javasrc.Constant) *value { return &value{of: c.Type, constant: c} }
func integer(n int64) *value             { return constant(javasrc.Whole(n, "I")) }
func null() *value                       { return constant(javasrc.Constant{Type: javasrc.NullType, Text: "null"}) }

func (v *value) isConstant() bool { return v.constant.Type != "" }
func (v *value) isWhole() bool    { return v.constant.Type == "I" || v.constant.Type == "J" }

func (v *value) isGuess() bool {
	return v.step != nil && v.step.kind == guess || v.when != nil && v.vague && (v.args[0].isGuess() || v.args[1].isGuess())
}

func operation(of, operator string, args ...*value) *value {
	v := &value{of: of, operator: operator, args: args}
	for _, arg := range args {
		v.vague = v.vague || arg.vague
	}
	return v
}

// sort is the type that the JVM computes with.
func sort(of string) string {
	if javasrc.IsReference(of) {
		return javasrc.ObjectType
	} else if of == "J" || of == "F" || of == "D" {
		return of
	}
	return "I"
}

// maxWork keeps the analysis of one method to some milliseconds.
const maxWork = 200_000

// Analyze follows calls to a depth. It gives nil if that is too much work.
func (w *World) Analyze(member javasrc.Member, depth int) *Method {
	m := &Method{world: w, member: member, alive: always,
		conditions: conditions{nodes: map[condition]*condition{}, known: map[[3]*condition]*condition{}, work: maxWork}}
	var args []*value
	if !member.Is(cf.AccStatic) {
		args = append(args, &value{of: javasrc.TypeOf(member.Class.Name), operator: this})
	}
	params, _ := member.Types()
	for i, param := range params {
		args = append(args, &value{of: param, parameter: i + 1})
	}
	top := &activation{Method: m, of: member, depth: depth}
	if end := top.run(args, frame{when: always}); end != nil && len(end.stack) > 0 {
		m.result = end.stack[0]
	}
	if m.work < 0 {
		return nil
	}
	return m
}

func (w *World) isStub(class string) bool { return w.Role(class) >= Stubbed }

// CanName reports whether a stub in a package can name a type. Stubs are all public.
func (w *World) CanName(of, from string) bool {
	if class := javasrc.ElementClass(of); class != "" && w.isStub(class) {
		return w.HasName(class) && (javasrc.Package(class) != "" || from == "")
	}
	return w.Visible(of, from)
}

func (m *Method) canName(of string) bool {
	return m.world.CanName(of, javasrc.Package(m.member.Class.Name))
}

// nameable is a type, or its nearest superclass that the stub can name.
func (m *Method) nameable(of string) string {
	if m.canName(of) {
		return of
	}
	for _, super := range m.world.Supertypes(javasrc.ClassOf(of)) {
		if m.canName(javasrc.TypeOf(super.Name)) {
			return javasrc.TypeOf(super.Name)
		}
	}
	return javasrc.ObjectType
}
