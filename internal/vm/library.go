package vm

import (
	"strings"

	"github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/code"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// Everywhere names a treatment whose natives apply to the native methods of every JDK class.
const Everywhere = "*"

// Native is a method written in Go.
type Native func(c *Call)

// Library is all that the machine is told about a class library. It is immutable once built.
type Library struct {
	treatments map[string]*Treatment

	// Own begins the names of the classes of the class path that are library code, with a treatment or not.
	Own []string
	// Booted, if set, runs once the JDK has started, and before the program does.
	Booted func(m *Machine)
	// Windows, if set, describes those of an execution that has failed.
	Windows func(m *Machine) []verdict.Component
	// LinkPolymorphic returns the static method that stands for a call of MethodHandle or
	// VarHandle. It takes the receiver, if any, and then the arguments of the call's descriptor.
	LinkPolymorphic func(m *Machine, caller *Method, target *Method, descriptor string) *Method
	// LinkCallSite returns a static method with the site's descriptor, for an invokedynamic
	// whose bootstrap method the machine does not know.
	LinkCallSite func(m *Machine, caller *Method, index uint16) *Method
	// ResolveConstant computes a method type, a method handle or an unknown dynamic constant.
	ResolveConstant func(m *Machine, caller *Method, index uint16) uint64
	// Adjust may change the constants and arithmetic of a JDK method that a search is about to run.
	Adjust func(m *Machine, method *Method, instrs []code.Instr)
	// HasOwnClock reports whether a class reads the clock only to time a wait of its own.
	HasOwnClock func(class string) bool
	// Intercept may give a search a native to run in place of a method of the program's.
	Intercept func(m *Machine, method *Method) Native
	// Filters reports whether the program wants a primitive field of its own left out of fingerprints.
	Filters func(m *Machine, class *classfile.Class, field *classfile.Member) bool
	// AddedFields gives the hidden fields that a search keeps in a class of the program's.
	AddedFields func(class *Class) []classfile.Member
	// Uncaught is a native that sees a throwable before it fails a search. It reports whether it has
	// dealt with it, or stopped the thread. GlueClass.unhandled(Throwable) makes the search fail after all.
	Uncaught func(c *Call) (taken bool)
}

// Treatment is what differs between a library class as written and as we run it. Members that a
// JDK lacks are ignored, so one treatment serves every release.
type Treatment struct {
	natives             map[string]Native
	conditions          map[string]func(*Machine) bool
	match               func(*classfile.Member) Native
	rewritten           map[string]func(*classfile.Asm)
	silent, indivisible map[string]bool
	divisible           map[string]bool
	fields              map[string]fieldTrait
	added               []classfile.Member
	distinct            bool
}

type fieldTrait uint8

const (
	// unrecorded fields are never a reason to switch threads.
	unrecorded fieldTrait = 1 << iota
	masked
	unshared
	// filtered fields are masked at the program's wish, which a proof must admit to.
	filtered
)

// Class returns the treatment of a class, by its internal name.
func (l *Library) Class(name string) *Treatment {
	if l.treatments == nil {
		l.treatments = map[string]*Treatment{}
	}
	if l.treatments[name] == nil {
		l.treatments[name] = &Treatment{natives: map[string]Native{}}
	}
	return l.treatments[name]
}

// Native implements methods in Go, whether or not the class declares them native. A signature is
// a name, for every overload, or a name and a descriptor, which wins. Several may be given,
// separated by spaces.
func (t *Treatment) Native(signatures string, native Native) *Treatment {
	eachWord(signatures, func(signature string) { t.natives[signature] = native })
	return t
}

// NativeIf is Native for the machines of which a condition holds from their boot. The others pay nothing.
func (t *Treatment) NativeIf(condition func(*Machine) bool, signatures string, native Native) *Treatment {
	if t.conditions == nil {
		t.conditions = map[string]func(*Machine) bool{}
	}
	eachWord(signatures, func(signature string) { t.conditions[signature] = condition })
	return t.Native(signatures, native)
}

// Match implements the methods, of those that Native does not name, for which it returns a native.
func (t *Treatment) Match(match func(*classfile.Member) Native) *Treatment {
	t.match = match
	return t
}

func (t *Treatment) nativeFor(member *classfile.Member) Native {
	native := lookUp(t.natives, member)
	if native == nil && t.match != nil {
		return t.match(member)
	}
	return native
}

// Rewrite replaces the bytecode of methods. The new code is exempt from access checks.
func (t *Treatment) Rewrite(signatures string, body func(*classfile.Asm)) *Treatment {
	if t.rewritten == nil {
		t.rewritten = map[string]func(*classfile.Asm){}
	}
	eachWord(signatures, func(signature string) { t.rewritten[signature] = body })
	return t
}

// Silent marks methods, or all of them with "*", that only fill caches or keep books. Until one
// returns, blocks or calls the program's code, threads are not switched and nothing is recorded.
func (t *Treatment) Silent(signatures string) *Treatment {
	if t.silent == nil {
		t.silent = map[string]bool{}
	}
	eachWord(signatures, func(signature string) { t.silent[signature] = true })
	return t
}

// Indivisible marks methods whose intermediate states no program can tell from their first or last.
// Each call is one visible step, until it blocks or calls the program's code.
func (t *Treatment) Indivisible(signatures string) *Treatment {
	if t.indivisible == nil {
		t.indivisible = map[string]bool{}
	}
	eachWord(signatures, func(signature string) { t.indivisible[signature] = true })
	return t
}

// Divisible marks methods that end an indivisible region until they return, as the program's code does.
func (t *Treatment) Divisible(signatures string) *Treatment {
	if t.divisible == nil {
		t.divisible = map[string]bool{}
	}
	eachWord(signatures, func(signature string) { t.divisible[signature] = true })
	return t
}

// AddField gives the class an instance field that reflection does not show.
func (t *Treatment) AddField(name, descriptor string) *Treatment {
	t.added = append(t.added, classfile.Member{Access: classfile.AccPrivate, Name: name, Descriptor: descriptor})
	return t
}

// Distinguish says that instances of the class and its subclasses are seldom interchangeable, so
// that the reduction should tell them apart by the thread that shared them.
func (t *Treatment) Distinguish() *Treatment {
	t.distinct = true
	return t
}

// Mask marks primitive fields that cache what the rest of the state determines. They are left out
// of fingerprints, and their races are benign.
func (t *Treatment) Mask(fields string) *Treatment { return t.trait(fields, unrecorded|masked) }

// Trust marks fields that never change once another thread can see their object, or whose races are benign.
func (t *Treatment) Trust(fields string) *Treatment { return t.trait(fields, unrecorded) }

// Confine marks reference fields whose values do not escape with their object, because only one
// thread ever uses them or because nothing writes to them.
func (t *Treatment) Confine(fields string) *Treatment { return t.trait(fields, unrecorded|unshared) }

func (t *Treatment) trait(fields string, trait fieldTrait) *Treatment {
	if t.fields == nil {
		t.fields = map[string]fieldTrait{}
	}
	eachWord(fields, func(field string) { t.fields[field] = trait })
	return t
}

func eachWord(words string, visit func(string)) {
	for word := range strings.FieldsSeq(words) {
		visit(word)
	}
}

func lookUp[T any](bySignature map[string]T, member *classfile.Member) T {
	if len(bySignature) > 0 {
		if found, ok := bySignature[member.Name+member.Descriptor]; ok {
			return found
		}
	}
	return bySignature[member.Name]
}

// Implements reports whether a method has a Go or rewritten body.
func (l *Library) Implements(class string, member *classfile.Member) bool {
	t := l.treatments[class]
	return l.treatments[Everywhere].natives[member.Name] != nil || t != nil && (t.nativeFor(member) != nil || lookUp(t.rewritten, member) != nil)
}
