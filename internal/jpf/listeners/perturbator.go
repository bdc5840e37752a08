package listeners

import (
	"strings"

	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
)

// perturbation varies a field where it is read, or a method's result or arguments.
type perturbation struct {
	field  string
	method methodSpec
	// lines are those of the read or the call; nil is any.
	lines []lineSpec
	delta int64
}

func readPerturbations(c *config.Config, list, subject string) (all []perturbation) {
	for _, id := range c.List(list) {
		prefix := "perturb." + id + "."
		if required(c, prefix+"class", list); c.Class(prefix+"class", "") != config.ClassName(".perturb.IntOverUnder") {
			c.Reject(prefix+"class", "%s is not supported.\nOnly .perturb.IntOverUnder is built in; docs/extending.md shows how a listener chooses values.", config.Quote(c.Class(prefix+"class", "")))
		}
		p := perturbation{field: required(c, prefix+subject, list), lines: readAllLines(c, prefix+"location"), delta: int64(c.Int(prefix+"delta", 0))}
		if subject == "method" {
			p.method = readMethod(c, prefix+subject, p.field)
		}
		all = append(all, p)
	}
	return all
}

// Perturbator tries some whole numbers as they are, and a little greater and smaller.
func Perturbator(c *config.Config) ext.Extension {
	fields := readPerturbations(c, "perturb.fields", "field")
	results, params := readPerturbations(c, "perturb.returns", "method"), readPerturbations(c, "perturb.params", "method")
	l := ext.Listener{Name: fullName("Perturbator")}
	if fields != nil {
		l.Instruction = func(e *ext.Event) { perturbRead(e, fields) }
	}
	if results != nil {
		l.Return = func(e *ext.Event) { perturbCall(e, results, e.Value()) }
	}
	if params != nil {
		l.Call = func(e *ext.Event) { perturbCall(e, params, e.Args()...) }
	}
	return func() ext.Listener { return l }
}

func perturbRead(e *ext.Event, fields []perturbation) {
	op := e.Op()
	if op != "getfield" && op != "getstatic" {
		return
	}
	name := e.Name()
	for _, p := range fields {
		if matches(p.field, name) && (p.lines == nil || anyHolds(p.lines, e.Place())) {
			value := e.Object().Field(name[strings.LastIndexByte(name, '.')+1:])
			if op == "getstatic" {
				value = e.Static(name)
			}
			if offset := p.choose(e, value); offset != 0 {
				e.Replace(value.Int() + offset)
			}
			return
		}
	}
}

func perturbCall(e *ext.Event, methods []perturbation, values ...ext.Value) {
	for _, p := range methods {
		if !p.method.holds(e.Place()) {
			continue
		}
		if frames := stack(e); p.lines != nil && (len(frames) < 2 || !anyHolds(p.lines, frames[1])) {
			continue
		}
		offsets := make([]int64, len(values))
		for i, value := range values {
			offsets[i] = p.choose(e, value)
		}
		for i, value := range values { // only now, since each choice runs the hook again
			if offsets[i] != 0 {
				value.Set(value.Int() + offsets[i])
			}
		}
		return
	}
}

// choose gives what to add to a value.
func (p perturbation) choose(e *ext.Event, value ext.Value) int64 {
	if _, whole := value.Go().(int64); !whole || p.delta == 0 || strings.Contains(value.Type(), ".") {
		return 0
	}
	return p.delta * int64(1-e.Choose(3))
}
