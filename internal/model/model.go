// Package model gathers the user's stand-ins: classes that take the place of others, and methods
// that take the place of methods.
package model

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/classpath"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

const annotation = "Lsojourner/StandIn;"

// Set is the stand-ins of a program. A nil Set has none.
type Set struct {
	classes map[string][]byte
	bodies  map[Method]Method
	// Replaced has a line for each class and method that has a stand-in.
	Replaced []string
}

// Method names one, in a class file's terms.
type Method struct{ Class, Name, Descriptor string }

func (m Method) String() string {
	params, _ := cf.SplitDescriptor(m.Descriptor)
	for i, param := range params {
		params[i] = cf.JavaName(param)
	}
	return javaName(m.Class) + "." + m.Name + "(" + strings.Join(params, ", ") + ")"
}

func javaName(class string) string { return strings.ReplaceAll(class, "/", ".") }

// New checks class files, by internal name, against the classes that they are to stand in for.
func New(classes map[string][]byte, jdk *classpath.JDK, path *classpath.Path) (*Set, error) {
	s := &Set{classes: classes, bodies: map[Method]Method{}}
	original := func(name string) ([]byte, error) {
		if data, _, found := jdk.Class(name); found {
			return data, nil
		}
		data, _, err := path.Class(name)
		return data, err
	}
	for _, name := range slices.Sorted(maps.Keys(classes)) {
		file, err := parse(name, classes[name])
		if err != nil {
			return nil, err
		}
		if replaced, err := original(name); err != nil {
			return nil, err
		} else if replaced != nil && !slices.Equal(replaced, classes[name]) {
			s.Replaced = append(s.Replaced, "the class "+javaName(name))
		}
		if target := file.AnnotationText(file.Attributes, annotation); target != "" {
			if err := s.addBodies(file, strings.ReplaceAll(target, ".", "/"), original); err != nil {
				return nil, err
			}
		}
	}
	return s, nil
}

func parse(name string, data []byte) (*cf.Class, error) {
	file, err := cf.Parse(data)
	if err != nil {
		return nil, mistake("the class %s cannot be read: %v.\nCompile it again.", javaName(name), err)
	} else if file.Name != name {
		return nil, mistake("the class %s is in the place of %s.\nGive --model the folder at which its package starts.", javaName(file.Name), javaName(name))
	}
	return file, nil
}

func (s *Set) addBodies(standIn *cf.Class, name string, original func(string) ([]byte, error)) error {
	data, err := s.classes[name], error(nil)
	if data == nil {
		if data, err = original(name); err != nil {
			return err
		}
	}
	if data == nil {
		return mistake("%s stands in for %s, and there is no such class.\nCheck the name in its @StandIn, and --classpath.", javaName(standIn.Name), javaName(name))
	}
	target, err := parse(name, data)
	if err != nil {
		return err
	}
	for _, member := range standIn.Methods {
		body := Method{standIn.Name, member.Name, member.Descriptor}
		if member.Access&cf.AccPublic == 0 || member.Name == "<init>" {
			continue
		}
		i := slices.IndexFunc(target.Methods, func(m cf.Member) bool { return member.Access&cf.AccStatic != 0 && fits(body, target.Name, &m) })
		if i < 0 {
			return mistake("%s stands in for no method of %s.\nMake it static, with the same name, parameters and result, and the receiver first. A helper must not be public.", body, javaName(name))
		}
		replaced := Method{name, member.Name, target.Methods[i].Descriptor}
		if other, taken := s.bodies[replaced]; taken {
			return mistake("%s and %s both stand in for %s.\nKeep one of them.", other, body, replaced)
		}
		s.bodies[replaced], s.Replaced = body, append(s.Replaced, fmt.Sprintf("the method %s, by %s", replaced, javaName(standIn.Name)))
	}
	return nil
}

// fits lets a receiver be an Object, since its class may be one that the stand-in cannot name.
func fits(body Method, class string, m *cf.Member) bool {
	if m.Name != body.Name || m.Access&cf.AccAbstract != 0 {
		return false
	} else if m.Access&cf.AccStatic != 0 {
		return m.Descriptor == body.Descriptor
	}
	return body.Descriptor == "(L"+class+";"+m.Descriptor[1:] || body.Descriptor == "(Ljava/lang/Object;"+m.Descriptor[1:]
}

// Class gives the stand-in for a class, or one of the stand-ins' own classes, or nil.
func (s *Set) Class(name string) []byte {
	if s == nil {
		return nil
	}
	return s.classes[name]
}

// Body finds the stand-in for a method.
func (s *Set) Body(of Method) (body Method, found bool) {
	if s != nil {
		body, found = s.bodies[of]
	}
	return body, found
}

// Digest identifies the stand-ins in a saved counterexample. It is "" for none.
func (s *Set) Digest() string {
	if s == nil {
		return ""
	}
	sum := xxh3.New()
	for _, name := range slices.Sorted(maps.Keys(s.classes)) {
		_, _ = sum.Write(s.classes[name]) // a hash takes all
	}
	return fmt.Sprintf("%032x", sum.Sum128().Bytes())
}

func mistake(format string, args ...any) error {
	return &verdict.InputError{Text: "--model: " + fmt.Sprintf(format, args...)}
}
