package slice

import (
	"path"
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/verify"
)

// class is one of the program's, whose code is analysed, or else of the library, whose code is not.
type class struct {
	*cf.Class
	program bool
	super   *class
	// supertypes has the class itself, its superclasses from the nearest, and then its interfaces.
	supertypes []*class
	members    map[signature]*cf.Member

	// instances are the subtypes of which objects are made, and selectors the virtual calls that name the class.
	instances []*class
	selectors []*selector
	// lambdas is set for an interface that one may implement.
	lambdas, instantiated, initialised bool
	initialiser                        *initialiser
}

type signature struct{ name, descriptor string }

func signatureOf(member *cf.Member) signature { return signature{member.Name, member.Descriptor} }

func is(member *cf.Member, access uint16) bool { return member.Access&access != 0 }

func (c *class) isInterface() bool { return c.Access&cf.AccInterface != 0 }

func (c *class) extends(name string) bool {
	return slices.ContainsFunc(c.supertypes, func(super *class) bool { return super.Name == name })
}

// parse gives nil for a class that is missing or malformed.
func (a *analysis) parse(name string) *cf.Class {
	file, known := a.files[name]
	if known {
		return file
	}
	if data, _, ok := a.JDK.Class(name); ok {
		file, _ = cf.ParseTrusted(data)
	} else if a.JDK.ModuleOf(path.Dir(name)) == "" {
		data, entry, err := a.Path.Class(name)
		if a.entries[javaName(name)] = entry; err != nil && a.err == nil {
			a.err = err
		}
		if parsed, err := cf.Parse(data); err == nil && parsed.Name == name {
			file = parsed
		}
	}
	a.files[name] = file
	return file
}

// Lookup serves the verifier.
func (a *analysis) Lookup(name string) (super string, isInterface, found bool) {
	if file := a.parse(name); file != nil {
		return file.Super, file.Access&cf.AccInterface != 0, true
	}
	return "", false, false
}

// class gives nil for an array's class, and for one that cannot be loaded.
func (a *analysis) class(name string) *class {
	if c, known := a.classes[name]; known || strings.HasPrefix(name, "[") {
		return c
	}
	a.classes[name] = nil // it may be its own supertype
	file := a.parse(name)
	if file == nil {
		return nil
	}
	c := &class{Class: file, program: a.JDK.ModuleOf(path.Dir(name)) == "" && !isSupplied(name), members: map[signature]*cf.Member{}}
	c.supertypes = []*class{c}
	if file.Super != "" {
		if c.super = a.class(file.Super); c.super == nil {
			return nil
		}
		c.supertypes = append(c.supertypes, c.super.supertypes...)
	}
	for _, name := range file.Interfaces {
		direct := a.class(name)
		if direct == nil {
			return nil
		}
		for _, super := range direct.supertypes {
			if !slices.Contains(c.supertypes, super) {
				c.supertypes = append(c.supertypes, super)
			}
		}
	}
	for _, members := range [...][]cf.Member{file.Fields, file.Methods} {
		for i := range members {
			c.members[signatureOf(&members[i])] = &members[i]
		}
	}
	if c.program {
		if verify.Class(file, a) != nil || !c.mayInherit() {
			a.obstruct("the class " + javaName(name) + " cannot be linked")
			return nil
		}
		a.inspect(c)
		a.loaded = append(a.loaded, c)
	}
	a.classes[name] = c
	return c
}

func (c *class) mayInherit() bool {
	return c.super != nil && c.super.Access&(cf.AccInterface|cf.AccFinal) == 0 && !slices.ContainsFunc(c.supertypes, func(super *class) bool {
		if super != c.super && !slices.Contains(c.Interfaces, super.Name) {
			return false
		}
		permitted := super.PermittedSubclasses()
		return super != c.super && !super.isInterface() || !c.sees(super) || permitted != nil && !slices.Contains(permitted, c.Name)
	})
}

// declaration finds a method as resolution does, or gives nil.
func (c *class) declaration(s signature) (*class, *cf.Member) {
	for _, owner := range c.supertypes {
		if member := owner.members[s]; member != nil && (owner == c || !owner.isInterface() || !is(member, cf.AccStatic|cf.AccPrivate)) {
			return owner, member
		}
	}
	return nil, nil
}

// fieldDeclaration is declaration for a field, which is sought in the interfaces before the superclass.
func (a *analysis) fieldDeclaration(c *class, s signature) (*class, *cf.Member) {
	for ; c != nil; c = c.super {
		if member := c.members[s]; member != nil {
			return c, member
		}
		for _, name := range c.Interfaces {
			if owner, member := a.fieldDeclaration(a.class(name), s); member != nil {
				return owner, member
			}
		}
	}
	return nil, nil
}

func (c *class) sharesPackage(other *class) bool { return path.Dir(c.Name) == path.Dir(other.Name) }

func (c *class) sees(other *class) bool {
	return other != nil && (other.Access&cf.AccPublic != 0 || c.sharesPackage(other))
}

// mayUse reports whether access to a member is sure to be granted.
func (c *class) mayUse(named, owner *class, member *cf.Member) bool {
	switch {
	case !c.sees(named):
		return false
	case is(member, cf.AccPrivate):
		return c.nest() == owner.nest()
	}
	return is(member, cf.AccPublic) || c.sharesPackage(owner) || is(member, cf.AccProtected) && named.extends(c.Name)
}

func (c *class) nest() string {
	if host := c.NestHost(); host != "" {
		return host
	}
	return c.Name
}

// resolves reports whether a class can name a type, which may be an array's, without an error.
func (a *analysis) resolves(from *class, name string) bool {
	if element := strings.TrimLeft(name, "["); element != name {
		if len(element) == 1 {
			return true
		}
		name = element[1 : len(element)-1]
	}
	return from.sees(a.class(name))
}

func javaName(class string) string { return strings.ReplaceAll(cf.Text(class), "/", ".") }
