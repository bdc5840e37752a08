// Package verify checks the bytecode of a class, so that an interpreter may run it unchecked.
//
// Access rules, those for protected members included, are left to linking.
package verify

import (
	"fmt"

	"github.com/sojourner-mc/sojourner/internal/classfile"
)

// stackMapVersion is the first class file version with stack maps, and the last that may do without.
const stackMapVersion = 50

// Hierarchy describes the classes that verified code mentions. A class that it
// does not find is taken to be assignable to and from any other.
type Hierarchy interface {
	Lookup(internalName string) (super string, isInterface, found bool)
}

// Error says why a method is unsafe to run.
type Error struct {
	Class, Method, Descriptor string // as in the class file
	Offset                    int    // of the instruction at fault
	Reason                    string
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s.%s%s, at bytecode offset %d: %s",
		classfile.JavaName("L"+e.Class+";"), e.Method, e.Descriptor, e.Offset, e.Reason)
}

// Class verifies each method of a class that classfile.Parse accepted. The error is an *Error.
func Class(c *classfile.Class, h Hierarchy) error {
	ts := newTypes(c, h)
	if c.Major >= stackMapVersion {
		if err := eachMethod(c, ts, (*method).typeCheck); err == nil || c.Major > stackMapVersion {
			return err
		}
	}
	return eachMethod(c, ts, (*method).infer)
}

func eachMethod(c *classfile.Class, ts *types, analyse func(*method)) error {
	for i := range c.Methods {
		code := c.Code(&c.Methods[i])
		if code == nil {
			continue
		}
		m := &method{types: ts, member: &c.Methods[i], code: code}
		if m.checkStructure(); m.err == nil {
			m.enter()
			analyse(m)
		}
		if m.err != nil {
			return m.err
		}
	}
	return nil
}
