package envgen

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
	"github.com/sojourner-mc/sojourner/internal/envgen/spec"
)

// specified writes the driver of a specification.
type specified struct {
	*driver
	// written has the method of each named action that has one yet.
	written map[*spec.Named]string
	// inThread is set where a declaration makes a local variable.
	inThread bool
	// err is the first mistake. After one, the Java means nothing.
	err error
}

type thread struct {
	head  *spec.Head
	write func(into *javasrc.Lines)
}

func (s *specified) fail(at spec.Position, format string, args ...any) {
	s.err = cmp.Or(s.err, spec.Errorf(at, format, args...))
}

func (d *driver) writeSpecified() error {
	s := &specified{driver: d, written: map[*spec.Named]string{}}
	for i, named := range d.Spec.Named {
		if s.named(named.Name) != d.Spec.Named[i] {
			s.fail(named.Pos, "there is an action named %s already.\nGive this one another name.", named.Name)
		}
	}
	for _, action := range d.Spec.Setup {
		s.act(action, &d.main)
	}
	threads := s.threads()
	var starts []func()
	for i, t := range threads {
		var body javasrc.Lines
		if s.inThread = t.head.Name != "Main"; !s.inThread {
			t.write(&body)
			d.main.Include(&body)
			continue
		}
		name := cmp.Or(t.head.Name, "Thread"+strconv.Itoa(i+1))
		method := d.names.Fresh(name)
		t.write(&body)
		var whole javasrc.Lines
		for _, v := range d.locals {
			whole.Add(d.Type(v.of), " ", v.java, " = ", javasrc.Zero(v.of), ";")
		}
		whole.Include(&body)
		d.method(method, &whole)
		d.locals, starts = nil, append(starts, func() { d.start(name, method, t.head.Count()) })
	}
	for _, start := range starts {
		start()
	}
	for _, named := range d.Spec.Named {
		s.methodOf(named)
	}
	if s.err == nil && threads == nil {
		return s.writeUnconstrained()
	}
	return s.err
}

// threads has Main first, since the others start when it is done and may use its variables.
func (s *specified) threads() (all []thread) {
	for _, block := range s.Spec.Threads {
		for _, t := range block.Regular {
			all = append(all, thread{&t.Head, func(into *javasrc.Lines) { s.pattern(t.Body, into, 0) }})
		}
		for _, t := range block.Temporal {
			all = append(all, thread{&t.Head, func(into *javasrc.Lines) { s.temporal(t, into) }})
		}
	}
	if i := slices.IndexFunc(all, func(t thread) bool { return t.head.Name == "Main" }); i > 0 {
		all = slices.Concat(all[i:i+1], all[:i], all[i+1:])
	}
	return all
}

// writeUnconstrained does everything in every order, for a specification that has no threads.
func (s *specified) writeUnconstrained() error {
	if s.Spec.Named == nil {
		return s.writeUniversal()
	}
	var actions []operation
	for _, named := range s.Spec.Named {
		actions = append(actions, operation{statement: s.methodOf(named) + "()"})
	}
	return s.repeatAny(actions, 2)
}

func (s *specified) named(name string) *spec.Named {
	if i := slices.IndexFunc(s.Spec.Named, func(n *spec.Named) bool { return n.Name == name }); i >= 0 {
		return s.Spec.Named[i]
	}
	return nil
}

// methodOf gives a named action a method, so that reports show its name.
func (s *specified) methodOf(named *spec.Named) string {
	if s.written[named] == "" {
		s.written[named] = s.names.Fresh(named.Name)
		locals, inThread := s.locals, s.inThread
		s.locals, s.inThread = nil, false
		var body javasrc.Lines
		s.announce(&body, named.Name)
		s.perform(named.Action, &body)
		s.method(s.written[named], &body)
		s.locals, s.inThread = locals, inThread
	}
	return s.written[named]
}

func (s *specified) pattern(p *spec.Pattern, into *javasrc.Lines, depth int) {
	s.choose(into, len(p.Ways), func(i int) {
		for _, step := range p.Ways[i].Steps {
			s.repeat(step, into, depth)
		}
	})
}

func (s *specified) repeat(r *spec.Repeat, into *javasrc.Lines, depth int) {
	counter, more, after := "i", s.Verify("randomBool"), ""
	if depth > 0 {
		counter += "_" + strconv.Itoa(depth+1)
	}
	least, most := r.Bounds()
	switch {
	case least == 1 && most == 1:
	case least == 0 && most == 1:
		into.Open("if (", more, ")")
	case least == 0 && most == spec.Unbounded:
		into.Open("while (", more, ")")
	case most == spec.Unbounded:
		into.Open("do")
		after = " while (" + more + ");"
	default:
		test := fmt.Sprintf("%s < %d", counter, most)
		if least < most {
			test += " && " + more
		}
		if least < most && least > 0 {
			test = fmt.Sprintf("%s < %d || %s", counter, least, test)
		}
		into.Open("for (int ", counter, " = 0; ", test, "; ", counter, "++)")
		depth++
	}
	if r.Group != nil {
		s.pattern(r.Group, into, depth)
	} else {
		s.act(r.Action, into)
	}
	if least != 1 || most != 1 {
		into.Close(after)
	}
}
