package envgen

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/envgen/effects"
	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
	"github.com/sojourner-mc/sojourner/internal/envgen/spec"
	"github.com/sojourner-mc/sojourner/internal/javac"
	"github.com/sojourner-mc/sojourner/internal/text"
)

// The kinds of stub.
const (
	Must      = "must"
	May       = "may"
	Empty     = "empty"
	Universal = "universal"
)

// StubOptions say which stubs to write.
type StubOptions struct {
	Kind string
	// Spec, unless nil, has bodies for some methods, and a driver whose needs are met too.
	Spec    *spec.Environment
	Numbers *Range
	// Platform are the JDK's classes to stub, Keep the classes to leave real, and Emptied those not to analyse.
	// Each is a package or a class, with dots.
	Platform, Keep, Emptied []string
	Chain                   int
}

// maxStubs stops an analysis that would copy a whole library.
const maxStubs = 1000

// stubber gathers the classes and members that the stubs need. Writing one may show the need for more.
type stubber struct {
	*Unit
	StubOptions
	world   *effects.World
	domain  domain
	classes map[string]bool
	members map[*cf.Member]bool
	// fillers are methods that a stub of the JDK's has only to satisfy javac. They are empty.
	fillers map[*cf.Member]bool
	// analyses has a method's, by the depth to which calls were followed.
	analyses map[analysis]*effects.Method
	// bodies and additions are the specification's Java.
	bodies    map[*cf.Member]*spec.StubMember
	additions map[string][]*spec.StubMember
	// omissions counts the methods that lack may effects, and notes is what else the user should know.
	omissions int
	notes     []string
}

type analysis struct {
	method *cf.Member
	depth  int
}

// Stubs writes a file for each top-level class outside the unit that it needs.
func (u *Unit) Stubs(options StubOptions) (*Output, error) {
	s := &stubber{Unit: u, StubOptions: options, domain: u.domain(), classes: map[string]bool{}, members: map[*cf.Member]bool{}, fillers: map[*cf.Member]bool{},
		analyses: map[analysis]*effects.Method{}, bodies: map[*cf.Member]*spec.StubMember{}, additions: map[string][]*spec.StubMember{}}
	s.world = &effects.World{Library: u.Library, Role: s.role, Overridden: s.isOverridden, Implements: u.implements, Chain: options.Chain}
	if err := s.seed(); err != nil {
		return nil, err
	}
	files := map[string]string{}
	for size := -1; size != len(s.classes)+len(s.members)+len(s.fillers); {
		size, s.omissions, s.notes = len(s.classes)+len(s.members)+len(s.fillers), 0, nil
		if err := s.checkClasses(); err != nil {
			return nil, err
		}
		for _, class := range slices.Concat(slices.Sorted(maps.Keys(s.classes)), u.lambdas) {
			s.complete(class)
		}
		for _, class := range u.classes {
			s.complete(class.Name)
		}
		for _, class := range slices.Sorted(maps.Keys(s.classes)) {
			if s.Class(class) != nil && s.Outermost(class) == class {
				files[cf.Text(class)+".java"] = s.writeFile(class)
			}
		}
	}
	return &Output{Files: files, Notes: s.summary(), StandIns: slices.ContainsFunc(slices.Collect(maps.Keys(s.classes)), s.InJDK)}, u.Err
}

// matches reports whether a class is, or is in, one of some classes and packages.
func matches(names []string, class string) bool {
	dotted := javasrc.Dotted(class) + "."
	return slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(dotted, strings.TrimRight(name, ".*")+".") })
}

func (s *stubber) role(class string) effects.Role {
	if class == "" || class[0] == '[' || javac.IsAPIClass(class) {
		return effects.Real
	}
	outermost := s.Outermost(class)
	file := s.Class(outermost)
	switch module := s.Module(class); {
	case s.has(class):
		return effects.Unit
	case matches(s.Keep, outermost), file != nil && file.Access&cf.AccAnnotation != 0,
		module != "" && (module == "java.base" && !slices.Contains(s.Platform, javasrc.Dotted(outermost)) || !matches(s.Platform, outermost) || file == nil || file.Access&cf.AccEnum != 0):
		return effects.Real
	case matches(s.Emptied, outermost):
		return effects.Emptied
	}
	return effects.Stubbed
}

func (s *stubber) isStub(class string) bool { return s.role(class) >= effects.Stubbed }

// key is what a method shares with those that override it.
func key(m javasrc.Member) string {
	return m.Name + m.Descriptor[:strings.IndexByte(m.Descriptor, ')')+1]
}

func isVirtual(m javasrc.Member) bool {
	return m.IsMethod() && !m.Is(cf.AccStatic|cf.AccPrivate) && m.Name != javasrc.Constructor
}

func (s *stubber) isOverridden(m javasrc.Member) bool {
	owner := m.Class.Name
	if m.Is(cf.AccAbstract) && (!s.InJDK(owner) || s.implements(owner) && !slices.Contains([]string{"java/lang/Iterable", "java/util/Iterator"}, owner)) ||
		s.bodies[m.Member] != nil {
		return true
	}
	overrides := func(class *cf.Class) bool {
		return class != nil && class != m.Class && s.Extends(class.Name, owner) &&
			slices.ContainsFunc(javasrc.Members(class), func(other javasrc.Member) bool { return other.IsMethod() && key(other) == key(m) })
	}
	return s.isStub(owner) && (slices.ContainsFunc(s.Unit.classes, overrides) ||
		slices.ContainsFunc(s.mentions, func(class string) bool { return s.isStub(class) && !s.InJDK(class) && overrides(s.Class(class)) }))
}

func (s *stubber) seed() error {
	for _, name := range s.Platform {
		class := strings.ReplaceAll(strings.TrimRight(name, ".*"), ".", "/")
		if s.JDK.ModuleOf(class) == "java.base" {
			return mistake("the package %s is part of java.base, which the JDK needs in order to start.\nName single classes of it, such as java.net.Socket.", name)
		} else if strings.Contains(class, "/") && !s.InJDK(class+"/") && (s.Class(class) == nil || !s.InJDK(class)) {
			return mistake("the JDK has no package or class %s to stub.\n%s", text.Escape(name), didYouMean(name, s.platformNames(), "Other classes are stubbed unasked."))
		}
	}
	for _, class := range s.mentions {
		s.needClass(class)
	}
	for _, m := range s.uses {
		s.need(m)
	}
	if err := s.readBodies(); err != nil {
		return err
	}
	// The driver's own package may be the unit's, and its needs are then no fewer.
	d, err := s.driver(DriverOptions{Spec: s.Spec, Package: javasrc.Dotted(javasrc.Package(s.named[0].Name))})
	if err != nil && s.Spec != nil && len(s.Spec.Setup)+len(s.Spec.Named)+len(s.Spec.Threads) > 0 {
		return err
	} else if err == nil {
		for _, m := range d.used {
			s.need(m)
		}
		for _, class := range d.Named {
			s.needClass(class)
		}
	}
	return nil
}

// platformNames lists the JDK's classes that the unit refers to, and their packages.
func (s *stubber) platformNames() (names []string) {
	for _, class := range s.mentions {
		if s.InJDK(class) {
			names = append(names, javasrc.Dotted(class), javasrc.Dotted(javasrc.Package(class)))
		}
	}
	return names
}

func (s *stubber) needClass(name string) {
	if s.classes[name] || !s.isStub(name) {
		return
	}
	class := s.Class(name)
	if s.classes[name] = true; class != nil {
		for _, other := range append([]string{class.Super, javasrc.Nesting(class).Outer}, class.Interfaces...) {
			s.needClass(other)
		}
	}
}

func (s *stubber) need(m javasrc.Member) {
	if s.isStub(m.Class.Name) {
		s.members[m.Member] = true
		s.needClass(m.Class.Name)
	}
}

func (s *stubber) checkClasses() error {
	if len(s.classes) > maxStubs {
		return mistake("the stubs would be more than the limit of %d classes.\nLeave libraries real with --keep, or use --kind empty.", maxStubs)
	}
	for _, class := range slices.Sorted(maps.Keys(s.classes)) {
		if s.Err != nil {
			return s.Err
		} else if name := text.Escape(javasrc.Dotted(class)); s.Class(class) == nil {
			return mistake("the unit needs %s, which is not on the class path.\nAdd it to --classpath, or leave it out of the stubs with --keep %[1]s.", name)
		} else if !s.HasName(class) {
			return mistake("the unit needs %s, which Java source cannot declare.\nAdd it to the unit, or leave it real with --keep %s.", name, text.Escape(javasrc.Dotted(s.Outermost(class))))
		}
	}
	return nil
}

// complete gives the stubs among a class's supertypes each method that a virtual call may select, or that
// javac will look for.
func (s *stubber) complete(name string) {
	wanted := map[string]func(javasrc.Member){}
	for _, class := range s.Supertypes(name) {
		stub := s.isStub(class.Name)
		for _, m := range javasrc.Members(class) {
			if isVirtual(m) && (s.members[m.Member] || !stub && s.isCalledUnseen(name, m) ||
				m.Is(cf.AccAbstract) && slices.Contains(s.lambdas, name)) {
				wanted[key(m)] = s.need
			} else if isVirtual(m) && !stub && m.Is(cf.AccAbstract) && wanted[key(m)] == nil {
				wanted[key(m)] = func(m javasrc.Member) { s.fillers[m.Member] = true }
			}
		}
	}
	for _, class := range s.Supertypes(name) {
		members := javasrc.Members(class)
		for _, m := range members {
			need := wanted[key(m)]
			if !isVirtual(m) || need == nil {
				continue
			}
			need(m)
			for _, bridged := range members {
				if m.Is(cf.AccBridge) && isVirtual(bridged) && bridged.Name == m.Name && arity(bridged) == arity(m) {
					need(bridged)
				}
			}
		}
	}
}

// isCalledUnseen reports whether a class keeps what overrides a real method, though the unit does not name it.
// It keeps equals and hashCode for the sake of collections.
func (s *stubber) isCalledUnseen(class string, m javasrc.Member) bool {
	if m.Class.Name != javasrc.Object {
		return s.has(m.Class.Name) || !s.InJDK(class) && !s.has(class)
	}
	return (m.Name == "equals" || m.Name == "hashCode") && (s.Kind == Must || s.Kind == May) &&
		s.role(class) == effects.Stubbed && !s.InJDK(class) && s.Class(class).Super != "java/lang/Record"
}

func (s *stubber) summary() []string {
	const shown = 10
	notes := s.notes
	if len(notes) > shown {
		notes = append(notes[:shown], fmt.Sprintf("%d more such notes are in the stubs, and a check lists those that it meets.", len(notes)-shown))
	}
	if s.omissions > 0 {
		notes = append(notes, "--kind may keeps the effects that depend on something unknown.")
	}
	var real []string
	for _, class := range s.mentions {
		if home := javasrc.Dotted(javasrc.Package(class)); s.InJDK(class) && s.Module(class) != "java.base" && !matches(s.Platform, class) && !matches(s.Keep, class) && !slices.Contains(real, home) {
			real = append(real, home)
		}
	}
	if real != nil {
		notes = append(notes, "The JDK's classes stay real. To stub them, add --stub "+strings.Join(real, ",")+".")
	}
	return notes
}
