// Package guards weaves in the checks of the annotations that guard fields, methods and objects:
// @Nonnull, @Const, @Immutable, @GuardedBy, @NonShared, @Shared and @SandBox.
package guards

import (
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/jdk/guardapi"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/weave"
)

// Feature is the name under which a search is asked for just some of the checks. Its setting is Only,
// and then their names, separated by commas.
const (
	Feature = "guards"
	Only    = "only "
)

// The checks.
const (
	Nonnull   = "nonnull"
	Const     = "const"
	GuardedBy = "guarded-by"
	NonShared = "non-shared"
	Shared    = "shared"
	SandBox   = "sandbox"
)

// check is the weaving of one annotation.
type check struct {
	name string
	// marks are the annotations that make a class's own methods, and those of its subclasses, need advice.
	marks guardapi.Mark
	// method advises a method of such a class, and access any use of a field of the program's.
	method func(*method) error
	access func(*method, *access) error
}

var checks = []check{
	{GuardedBy, guardedBy, guardMethod, guardAccess},
	{Nonnull, nonnull, nonnullMethod, nonnullAccess},
	{Const, slices.Concat(guardapi.Const, guardapi.Immutable), constMethod, constAccess},
	{NonShared, guardapi.NonShared, nonSharedMethod, nonSharedAccess},
	{Shared, shared, sharedMethod, sharedAccess},
	{SandBox, guardapi.SandBox, sandBoxMethod, sandBoxAccess},
}

// The annotations that are written to be checked, and JSR 305's.
var (
	forChecking = slices.Concat(guardapi.Spellings("NonNull"), guardapi.Const, guardapi.NonShared, shared, guardapi.SandBox)
	documenting = slices.Concat(guardedBy, guardapi.Immutable, guardapi.Mark{jsrNonnull})
)

// All names every check.
func All() (names []string) {
	for _, c := range checks {
		names = append(names, c.name)
	}
	return names
}

// class is one that is being woven.
type class struct {
	*weave.Class
	// wanted are the checks that are on, and own those of them that the class or a supertype mentions.
	wanted, own []check
	lineages    map[string][]*cf.Class
	// heeded says whether a class's annotations count. It is nil if all do.
	heeded map[*cf.Class]bool
}

// Weaver weaves in the checks that a setting names, or for "" all but those of libraries. It is nil if there are none.
func Weaver(setting string) weave.Weaver {
	names, only := strings.CutPrefix(setting, Only)
	wanted := slices.DeleteFunc(slices.Clone(checks), func(c check) bool { return only && !slices.Contains(strings.Split(names, ","), c.name) })
	if len(wanted) == 0 {
		return nil
	}
	var marks []string
	for _, c := range wanted {
		marks = append(marks, c.marks...)
	}
	return func(seen *weave.Class) (weave.Adviser, error) {
		c := &class{Class: seen, wanted: wanted, lineages: map[string][]*cf.Class{}}
		if !only {
			c.heeded = map[*cf.Class]bool{}
		}
		if c.mentions(marks) {
			c.own = slices.DeleteFunc(slices.Clone(wanted), func(k check) bool { return !c.mentions(k.marks) })
		}
		if slices.ContainsFunc(c.own, func(k check) bool { return k.name == GuardedBy }) {
			return c.advise, c.resolveLocks()
		}
		return c.advise, nil
	}
}

func (c *class) mentions(marks []string) bool {
	return slices.ContainsFunc(c.lineage(c.Name), func(file *cf.Class) bool { return weave.Mentions(file, marks...) })
}

// heeds is false for a library's class that has none of Java PathFinder's annotations. Libraries use JSR 305's
// as loose documentation, and whoever checks a program cannot correct them.
func (c *class) heeds(file *cf.Class) bool {
	heeded, known := c.heeded[file]
	if !known {
		_, program := c.Find(file.Name)
		heeded = program && (c.heeded == nil || c.Library(file.Name) == "" || weave.Mentions(file, forChecking...))
		if c.heeded != nil {
			c.heeded[file] = heeded
		}
	}
	return heeded
}

// lineage lists a class and its supertypes, as far as their annotations count.
func (c *class) lineage(name string) []*cf.Class {
	files, known := c.lineages[name]
	if !known {
		files = slices.DeleteFunc(c.Supertypes(name), func(file *cf.Class) bool { return !c.heeds(file) })
		c.lineages[name] = files
	}
	return files
}

// inherited finds an annotation on a class or else on its nearest supertype, and says on which.
func (c *class) inherited(name string, mark guardapi.Mark) (*cf.Class, cf.Annotation) {
	for _, file := range c.lineage(name) {
		if found := mark.In(file, file.Attributes); found != nil {
			return file, found
		}
	}
	return nil, nil
}

func (c *class) advise(woven *weave.Method) error {
	m := &method{Method: woven, class: c}
	if m.Name[0] == '<' && !c.heeds(c.Class.Class) && weave.Mentions(c.Class.Class, documenting...) {
		m.OnEntry(func(a *cf.Asm) {
			weave.Assume(a.String("The JSR 305 annotations in " + c.Library(c.Name) + " were not checked; --annotations all checks them."))
		})
	}
	if len(c.own) > 0 && (guardapi.Builds(m.Member) || guardapi.Clones(m.Member)) {
		m.keepReceiver()
	}
	for _, k := range c.own {
		if err := k.method(m); err != nil {
			return err
		}
	}
	for _, x := range m.accesses() {
		for _, k := range c.wanted {
			if err := k.access(m, x); err != nil {
				return err
			}
		}
	}
	if c.AllWrites && slices.ContainsFunc(c.wanted, func(k check) bool { return k.name == SandBox }) {
		sandBoxObjects(m)
	}
	return nil
}

func javaName(class string) string { return strings.ReplaceAll(class, "/", ".") }

// nameOf writes a member for a message: "shop.Cart.total", "shop.Cart.add(Item, int)".
func nameOf(owner *cf.Class, member *cf.Member) string {
	name := javaName(owner.Name) + "." + member.Name
	if member.Descriptor[0] != '(' {
		return name
	}
	params, _ := cf.SplitDescriptor(member.Descriptor)
	for i, param := range params {
		params[i] = trace.ShortClass(cf.JavaName(param))
	}
	return strings.Replace(name, ".<init>", "", 1) + "(" + strings.Join(params, ", ") + ")"
}

func isStatic(member *cf.Member) bool { return member.Access&cf.AccStatic != 0 }

func isReference(descriptor string) bool { return descriptor[0] == 'L' || descriptor[0] == '[' }
