package chartapi

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf16"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/eventscript"
	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// event is an event with its arguments. A run has one of each, so they compare by address.
type event struct {
	name string
	args []any
	// receiver, unless empty, is a pattern that an active state or one of its ancestors must fit.
	receiver string
	// text is the event as a script writes it.
	text string
	sum  uint64
}

func (r *run) event(receiver, name string, args []any) *event {
	written := eventscript.Event{Name: strings.TrimPrefix(receiver+":"+name, ":"), Args: args}.String()
	if r.events[written] == nil {
		r.events[written] = &event{name, args, receiver, written, hash.Name(written)}
	}
	return r.events[written]
}

func (e *event) isPattern() bool { return strings.Contains(e.name, "*") }

func (e *event) reaches(leaf *state) bool {
	for s := leaf; s != nil; s = s.parent {
		if e.receiver == "" || text.Matches(e.receiver, s.name) {
			return true
		}
	}
	return false
}

const stringType = "Ljava/lang/String;"

// fit says how well some arguments suit a trigger: 0 is not at all, 1 is once they are widened, and 2 is exactly.
func (t *trigger) fit(args []any) int {
	if len(args) != len(t.parameters) {
		return 0
	}
	fit := 2
	for i, arg := range args {
		exact, wider := stringType, ""
		switch arg.(type) {
		case int32:
			exact, wider = "I", "JFD"
		case float64:
			exact, wider = "D", "F"
		case bool:
			exact = "Z"
		}
		if t.parameters[i] != exact {
			if fit = 1; !strings.Contains(wider, t.parameters[i]) {
				return 0
			}
		}
	}
	return fit
}

// answer is the state's own trigger for an event, or nil.
func (s *state) answer(e *event) (best *trigger) {
	bestFit := 0
	for _, t := range s.triggers {
		if t.name == e.name {
			if fit := t.fit(e.args); fit > bestFit {
				best, bestFit = t, fit
			}
		}
	}
	return best
}

// register gives an argument as a parameter of some type takes it.
func register(m *vm.Machine, arg any, parameter string) uint64 {
	switch arg := arg.(type) {
	case bool:
		return vm.Bool(arg)
	case string:
		return uint64(m.Literal(cf.EncodeString(utf16.Encode([]rune(arg)))))
	case float64:
		if parameter == "F" {
			return uint64(math.Float32bits(float32(arg)))
		}
		return math.Float64bits(arg)
	}
	switch whole := arg.(int32); parameter {
	case "I":
		return vm.Int(int(whole))
	case "J":
		return uint64(int64(whole))
	default:
		return register(m, float64(whole), parameter)
	}
}

func box(m *vm.Machine, arg any) vm.Ref {
	class, primitive := "java/lang/Integer", "I"
	switch arg.(type) {
	case string:
		return vm.Ref(register(m, arg, stringType))
	case float64:
		class, primitive = "java/lang/Double", "D"
	case bool:
		class, primitive = "java/lang/Boolean", "Z"
	}
	return vm.Ref(m.CallStatic(class, "valueOf", "("+primitive+")L"+class+";", register(m, arg, primitive)))
}

func unbox(m *vm.Machine, object vm.Ref) any {
	kind := "null"
	if object != 0 {
		kind = m.ClassOf(object).JavaName()
	}
	switch kind {
	case "java.lang.Integer":
		return int32(m.Get(object, "value"))
	case "java.lang.Double":
		return math.Float64frombits(m.Get(object, "value"))
	case "java.lang.Boolean":
		return m.Get(object, "value") != 0
	case "java.lang.String":
		return m.String(object)
	}
	m.Unsupported("sending an event with the argument " + kind + ", which is no int, double, boolean or String")
	return nil
}

// maxBooleans keeps the lists of arguments that nobody asked for within the limit of a script.
const maxBooleans = 16

// argumentLists gives the arguments to try for a trigger, or none if nothing says which.
func (r *run) argumentLists(t *trigger) [][]any {
	lists, known := r.lists[t.Method]
	if known {
		return lists
	}
	written := strings.TrimSpace(cf.Text(t.Class.File.Annotation(t.Attributes, "L"+stateClass+"$Params;").First("value")))
	if written == "" && len(t.parameters) <= maxBooleans && !slices.ContainsFunc(t.parameters, func(p string) bool { return p != "Z" }) {
		lists = [][]any{nil}
		written = strings.Repeat("false|true ", len(t.parameters))
	}
	if written != "" {
		var err error
		if lists, err = eventscript.Arguments(written); err != nil {
			refuse("%s: @Params of %s: %v", placeOf(t), t, err)
		}
		if slices.ContainsFunc(lists, func(args []any) bool { return t.fit(args) == 0 }) {
			refuse("%s: @Params(%q) does not suit %s.\nGive one pattern for each parameter, of its type.", placeOf(t), written, t)
		}
	}
	r.lists[t.Method] = lists
	return lists
}

func placeOf(t *trigger) string {
	file := t.Class.File
	if code := file.Code(t.Member); code != nil && file.SourceFile() != "" {
		return text.Escape(fmt.Sprintf("%s:%d", file.SourceFile(), file.Line(code, 0)))
	}
	return text.Escape(t.Class.JavaName())
}

func (t *trigger) inAlphabet() bool { return t.Is(cf.AccPublic) && t.name != completion }

// alphabet lists the events that fit a pattern, of those that some active states or their ancestors handle.
func (r *run) alphabet(active []*state, pattern *event) []*event {
	var events []*event
	for _, leaf := range active {
		for s := leaf; s != nil && pattern.reaches(leaf); s = s.parent {
			for _, t := range s.triggers {
				if t.inAlphabet() && text.Matches(pattern.name, t.name) {
					events = append(events, r.instances(s, t, pattern)...)
				}
			}
		}
	}
	return events
}

func (r *run) instances(s *state, t *trigger, pattern *event) (events []*event) {
	if len(pattern.args) > 0 {
		if t.fit(pattern.args) == 0 {
			return nil
		}
		return []*event{r.event(pattern.receiver, t.name, pattern.args)}
	}
	for _, args := range r.argumentLists(t) {
		events = append(events, r.event(pattern.receiver, t.name, args))
	}
	if events == nil && r.m.Checking() {
		r.m.Assume(fmt.Sprintf("Warning: the trigger %s of %s was skipped, since it has no argument values. Give it @Params.", t, s.name))
	}
	return events
}

// bind checks that the chart could handle an event of a script.
func (r *run) bind(written eventscript.Event) (*event, error) {
	receiver, name := written.Receiver()
	if plain, _ := (eventscript.Event{Name: written.Written}).Receiver(); r.named[plain] != nil {
		receiver = plain // a[10] is a state's name before it is a pattern
	}
	e := r.event(receiver, name, written.Args)
	if r.bound[e] {
		return e, nil
	}
	if !slices.ContainsFunc(r.states, e.reaches) {
		return nil, written.Place.Errorf("the chart has no state %s.\n%s", shown(receiver), r.suggestState(receiver))
	}
	var names, signatures []string
	for _, s := range r.states {
		for _, t := range s.triggers {
			if t.name == completion {
				continue
			}
			names = append(names, t.name)
			if !text.Matches(name, t.name) {
				continue
			}
			if t.fit(e.args) > 0 || e.isPattern() && len(e.args) == 0 {
				r.bound[e] = true
				return e, nil
			}
			signatures = append(signatures, t.String())
		}
	}
	switch {
	case name == "*" && len(e.args) == 0:
		return e, nil
	case signatures != nil:
		return nil, written.Place.Errorf("no trigger takes %s.\nThe chart has %s.", shown(e.text), text.Escape(strings.Join(distinct(signatures), " and ")))
	case name == completion:
		return nil, written.Place.Errorf("completion is no event of a script.\nLeave it out: it happens by itself.")
	}
	return nil, written.Place.Errorf("the chart has no event %s.\n%s", shown(name), suggest(name, distinct(names), "events"))
}

func distinct(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }
