package chartapi

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// The methods that are no ordinary triggers.
const (
	completion  = "completion"
	timeout     = "timeout"
	entryAction = "entryAction"
	exitAction  = "exitAction"
	doAction    = "doAction"
)

// chart is the structure of a model, as one machine has built it, and what that machine has covered.
type chart struct {
	states []*state
	named  map[string]*state
	edges  []edge
	taken  map[edge]bool // has every edge
	// asksVisits and asksEvent are set if the model looks at its past, which must then tell states apart.
	asksVisits, asksEvent bool
}

type state struct {
	id                    int
	name                  string
	parent                *state
	triggers              []*trigger
	entry, exit           *vm.Method
	initial, completes    bool
	forbidden, remembered bool
	visits                int
}

type trigger struct {
	*vm.Method
	name       string
	parameters []string
}

type edge struct {
	from, to int
	event    string
	ends     bool
}

func (s *state) isUnder(ancestor *state) bool {
	for s != nil && s != ancestor {
		s = s.parent
	}
	return s != nil
}

func (s *state) outline(indices map[string]int) StateOutline {
	o := StateOutline{Name: s.name, Parent: -1, Initial: s.initial}
	if s.parent != nil {
		o.Parent = indices[s.parent.name]
	}
	for _, t := range s.triggers {
		if t.Is(cf.AccPublic) && !slices.Contains(o.Events, t.name) {
			o.Events = append(o.Events, t.name)
		}
	}
	return o
}

func (t *trigger) String() string {
	types := make([]string, len(t.parameters))
	for i, parameter := range t.parameters {
		types[i] = strings.TrimPrefix(cf.JavaName(parameter), "java.lang.")
	}
	return t.name + "(" + strings.Join(types, ", ") + ")"
}

func (c *chart) transition(e edge) Transition {
	return Transition{From: c.states[e.from].name, Event: e.event, To: c.states[e.to].name, Ends: e.ends}
}

func (c *chart) addEdge(e edge, taken bool) {
	was, known := c.taken[e]
	if !known {
		c.edges = append(c.edges, e)
	}
	if !known || taken && !was {
		c.taken[e] = taken
	}
}

// find looks a state up for the flag, key or place that names it.
func (c *chart) find(name string, by any) *state {
	if c.named[name] == nil {
		refuse("%s: the chart has no state %s.\n%s", by, shown(name), c.suggestState(name))
	}
	return c.named[name]
}

func (c *chart) suggestState(name string) string {
	var names, lastParts []string
	for _, s := range c.states[1:] {
		names, lastParts = append(names, s.name), append(lastParts, lastPart(s.name))
	}
	if near := text.Nearest(lastPart(name), lastParts); near != "" && text.Nearest(name, names) == "" {
		name = names[slices.Index(lastParts, near)]
	}
	return suggest(name, names, "states")
}

func shown(written string) string { return text.Escape(text.Clip(written, 100)) }

func lastPart(path string) string { return path[strings.LastIndexByte(path, '.')+1:] }

func suggest(name string, known []string, plural string) string {
	if near := text.Nearest(name, known); near != "" {
		return "Did you mean " + text.Escape(near) + "?"
	}
	return "Its " + plural + " are: " + text.Escape(text.Clip(strings.Join(known, ", "), 400))
}

// discovery walks the objects of a model. No Java runs meanwhile, so their references stay valid.
type discovery struct {
	*chart
	m       *vm.Machine
	machine vm.Ref
	objects []vm.Ref
	stateOf map[vm.Ref]*state
	base    *vm.Class
	classes map[*vm.Class]bool
}

func discover(m *vm.Machine, machine, model vm.Ref) (*chart, []vm.Ref) {
	d := &discovery{
		chart: &chart{named: map[string]*state{}, taken: map[edge]bool{}},
		m:     m, machine: machine, stateOf: map[vm.Ref]*state{}, base: m.ClassOf(model), classes: map[*vm.Class]bool{},
	}
	for d.base.Name != stateClass {
		d.base = d.base.Super
	}
	root := d.add(model, m.ClassOf(model).JavaName(), nil)
	for _, s := range d.states {
		d.markInitials(s)
		d.readMethods(s)
		m.Set(d.objects[s.id], "hasEntryAction", vm.Bool(s.entry != nil))
		m.Set(d.objects[s.id], "hasExitAction", vm.Bool(s.exit != nil))
	}
	if root.entry == nil && !slices.ContainsFunc(d.states, func(s *state) bool { return s.initial && s.parent == root }) {
		refuse("the statechart %s has no initial state.\nGive it a field such as: final Idle idle = makeInitial(new Idle());", text.Escape(root.name))
	}
	return d.chart, d.objects
}

func (d *discovery) add(object vm.Ref, name string, parent *state) *state {
	for d.named[name] != nil { // a field that hides its superclass's
		name += "'"
	}
	s := &state{id: len(d.states), name: name, parent: parent}
	d.states, d.objects, d.named[name], d.stateOf[object] = append(d.states, s), append(d.objects, object), s, s
	d.m.Set(object, "id", vm.Int(s.id))
	d.m.SetRefField(object, "machine", d.machine)
	prefix := ""
	if parent != nil {
		prefix = name + "."
		d.m.SetRefField(object, "path", d.m.NewString(name))
		d.m.SetRefField(object, "superState", d.objects[parent.id])
	}
	var substates []vm.Ref
	d.eachHeld(object, d.m.ClassOf(object), func(field string, held vm.Ref) {
		switch known := d.stateOf[held]; {
		case known == nil:
			d.add(held, prefix+field, s)
			substates = append(substates, held)
		case known.parent != s && !s.isUnder(known):
			refuse("one state is held both as %s and as %s.\nMark the field that only refers to it with @NoSubState.", text.Escape(known.name), text.Escape(prefix+field))
		}
	})
	if substates != nil {
		d.m.SetRefField(object, "subStates", newStates(d.m, d.base, substates))
	}
	return s
}

func newStates(m *vm.Machine, base *vm.Class, objects []vm.Ref) vm.Ref {
	array := m.NewArray(m.ArrayOf(base), len(objects))
	for i, object := range objects {
		m.SetElement(array, i, uint64(object))
	}
	return array
}

// eachHeld visits the states in an object's fields, those of its superclasses first.
func (d *discovery) eachHeld(object vm.Ref, class *vm.Class, visit func(name string, held vm.Ref)) {
	if class == d.base {
		return
	}
	d.eachHeld(object, class.Super, visit)
	for i := range class.Fields {
		f := &class.Fields[i]
		if f.IsRef() && f.Access&(cf.AccStatic|cf.AccSynthetic) == 0 && !class.File.HasAnnotation(f.Attributes, "L"+stateClass+"$NoSubState;") {
			d.visitValue(cf.Text(f.Name), vm.Ref(d.m.Heap.Word(object, f.Word)), visit)
		}
	}
}

func (d *discovery) visitValue(name string, value vm.Ref, visit func(string, vm.Ref)) {
	if value == 0 {
		return
	}
	innermost := d.m.ClassOf(value)
	for innermost.IsArray() {
		innermost = innermost.Element
	}
	switch {
	case !innermost.Extends(d.base):
	case d.m.ClassOf(value).IsArray():
		for i, element := range d.m.Refs(value) {
			d.visitValue(fmt.Sprintf("%s[%d]", name, i), element, visit)
		}
	default:
		visit(name, value)
	}
}

func (d *discovery) markInitials(s *state) {
	for _, object := range d.m.Refs(d.m.RefField(d.objects[s.id], "initials")) {
		initial := d.stateOf[object]
		if initial == nil || initial.parent != s {
			refuse("an initial state of %s is none of its substates.\nKeep what makeInitial returns in a field of the state that calls it.", text.Escape(s.name))
		}
		initial.initial = true
	}
}

// readMethods finds a state's triggers and actions, inherited ones included.
func (d *discovery) readMethods(s *state) {
	seen := map[string]bool{}
	for class := d.m.ClassOf(d.objects[s.id]); class != d.base; class = class.Super {
		d.noteQueries(class)
		for slot, member := range class.File.Methods {
			parameters, result := cf.SplitDescriptor(member.Descriptor)
			if result != "V" || member.Access&(cf.AccStatic|cf.AccSynthetic|cf.AccAbstract) != 0 || member.Name == "<init>" || seen[member.Name+member.Descriptor] {
				continue
			}
			seen[member.Name+member.Descriptor] = true
			t := &trigger{class.MethodAt(slot), cf.Text(member.Name), parameters}
			switch member.Name + member.Descriptor {
			case entryAction + "()V":
				s.entry = t.Method
			case exitAction + "()V":
				s.exit = t.Method
			case doAction + "()V":
			default:
				s.triggers, s.completes = append(s.triggers, t), s.completes || t.name == completion && len(parameters) == 0
				if t.Is(cf.AccPublic) || t.name == completion || t.name == timeout {
					d.readEdges(s, t)
				}
			}
		}
	}
}

// noteQueries looks for questions about the past, in a class and in those of the program that it names.
func (d *discovery) noteQueries(class *vm.Class) {
	if d.classes[class] {
		return
	}
	d.classes[class] = true
	note := func(data []byte) {
		d.asksVisits = d.asksVisits || bytes.Contains(data, []byte("wasVisited"))
		d.asksEvent = d.asksEvent || bytes.Contains(data, []byte("getEventId")) || bytes.Contains(data, []byte("getEventArguments"))
	}
	for i, pool := uint16(1), class.File.Pool; int(i) < pool.Len(); i++ {
		if pool.Tag(i) == cf.TagClass && !strings.HasPrefix(pool.ClassName(i), folder+"/") && !strings.HasPrefix(pool.ClassName(i), "java/") {
			data, _, _ := d.m.Path.Class(pool.ClassName(i)) // a question that this misses is refused when it is asked
			note(data)
		}
	}
}

// readEdges finds the transitions whose targets a trigger names as chains of fields, for the diagram.
// Any others are added as they are taken.
func (d *discovery) readEdges(s *state, t *trigger) {
	code := t.Class.File.Code(t.Member)
	if code == nil {
		return
	}
	var top vm.Ref
	for at := 0; at < len(code.Bytecode); at += cf.InstructionLength(code.Bytecode, at) {
		operand := func() cf.Ref {
			return t.Class.File.Pool.Ref(uint16(code.Bytecode[at+1])<<8 | uint16(code.Bytecode[at+2]))
		}
		last := top
		switch top = 0; code.Bytecode[at] {
		case cf.Aload0:
			top = d.objects[s.id]
		case cf.Getfield:
			top = d.fieldOf(last, operand())
		case cf.Invokevirtual:
			to, called := d.stateOf[last], operand().Name
			if called == "terminate" && to != nil {
				to = d.states[0]
			}
			if ends := called == "setEndState" || called == "terminate"; to != nil && (ends || called == "setNextState" || called == "setNextOrthogonalState") {
				d.addEdge(edge{s.id, to.id, t.name, ends}, false)
			}
		}
	}
}

func (d *discovery) fieldOf(object vm.Ref, ref cf.Ref) vm.Ref {
	if object == 0 {
		return 0
	}
	f := d.m.ClassOf(object).FindField(ref.Name, ref.Descriptor)
	if f == nil || f.IsStatic() || !f.IsRef() || f.Access&cf.AccFinal == 0 && d.stateOf[object] == nil {
		return 0
	}
	return vm.Ref(d.m.Heap.Word(object, f.Word))
}
