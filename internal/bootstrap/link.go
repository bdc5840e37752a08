// Package bootstrap links the invokedynamic sites and dynamic constants that javac emits by
// generating a class for each, so that the JDK's method handles never run for them.
//
// A generated class is to be defined as a hidden class in the caller's loader and package,
// exempt from access checks and from verification. It has no static state. It resolves the
// classes and members that it names when its code first uses them, not when the site is linked.
package bootstrap

import (
	"errors"
	"fmt"
	"strconv"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

// Site is a linked call site or dynamic constant.
type Site struct {
	Class *cf.Class
	// Method names a static method of Class that has the call site's descriptor, or ()T for a
	// dynamic constant of type T. For a constant it stands in for the bootstrap method: it is
	// to be called once, and an exception from it becomes a BootstrapMethodError.
	Method string
	// Constant says that the site takes no arguments and always yields the same instance of
	// Class, which has no fields. The machine makes that instance and need not call Method.
	Constant bool
}

// Finder returns the class that an internal name means to the caller, or nil if it cannot tell.
type Finder func(name string) *cf.Class

// Link links the InvokeDynamic or Dynamic entry at an index of the caller's pool as the JDK of
// a release would. It returns (nil, nil) for a site that only the JDK can link, and an error
// for one whose bootstrap method would reject its arguments.
//
// Link sees no class but the caller, which shows in three places. A lambda whose interface might
// be Serializable gets the writeObject and readObject methods that refuse serialization. A
// serializable lambda lists Serializable among its interfaces even if it inherits it. And its
// SerializedLambda names the class through which the caller refers to an inherited method, not
// the one that declares it. LinkWith has none of these differences.
func Link(caller *cf.Class, index uint16, release int) (*Site, error) {
	return LinkWith(caller, index, release, nil)
}

// LinkWith is Link with a view of other classes. It asks only about a lambda's interfaces, the
// class of a serializable lambda's implementation, and their supertypes.
func LinkWith(caller *cf.Class, index uint16, release int, find Finder) (*Site, error) {
	l := &linker{caller: caller, index: index, release: release, finder: find}
	switch err := l.generate(); {
	case errors.Is(err, errUnknown):
		return nil, nil
	case err != nil:
		return nil, err
	}
	return &l.site, nil
}

// errUnknown leaves a site to the JDK.
var errUnknown = errors.New("unknown bootstrap method")

// EntryName is that of the method that a site calls. It cannot clash with a lambda's, because no Java identifier has a hyphen.
const EntryName = "call-site"

// linker holds the state of linking one site.
type linker struct {
	caller  *cf.Class
	index   uint16
	release int
	finder  Finder
	call

	className string
	builder   *cf.Builder
	site      Site
}

func (l *linker) generate() (err error) {
	defer func() {
		// The builder panics with a string when a class outgrows the format.
		switch r := recover().(type) {
		case nil:
		case string:
			err = errors.New(r)
		default:
			panic(r)
		}
	}()
	if l.call, err = decodeCall(l.caller, l.index); err != nil {
		return err
	}
	if l.caller.Pool.Tag(l.index) == cf.TagDynamic {
		err = l.dynamicConstant()
	} else {
		err = l.callSite()
	}
	if err != nil {
		return fmt.Errorf("%s: %w", l.bootstrap.Name, err)
	}
	l.site.Class, l.site.Method = l.builder.Build(), EntryName
	return nil
}

func (l *linker) callSite() error {
	switch l.bootstrap {
	case metafactory, altMetafactory:
		return l.lambda()
	case makeConcat, makeConcatWithConstants:
		return l.concatenation()
	case objectMethods:
		if l.release >= 14 {
			return l.recordMethod()
		}
	case typeSwitch, enumSwitch:
		if l.release >= 17 {
			return l.patternSwitch()
		}
	}
	return errUnknown
}

// begin starts the generated class and returns its entry method.
func (l *linker) begin(kind, descriptor string, interfaces ...string) *cf.Asm {
	l.className = l.caller.Name + "$$" + kind + "$" + strconv.Itoa(int(l.index))
	l.builder = cf.NewBuilder(l.className, objectClass, cf.AccSuper|cf.AccFinal|cf.AccSynthetic, interfaces...)
	return l.builder.Method(cf.AccStatic|cf.AccSynthetic, EntryName, descriptor)
}
