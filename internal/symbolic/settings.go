// Package symbolic runs a program on inputs that stand for all values at once. A symbolic value is a word
// that numbers its term, so the machine saves, restores and matches it as it does any other.
package symbolic

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// Feature is the name under which a search is asked for symbolic inputs.
const Feature = "symbolic"

// The defaults.
const (
	DefaultSolver  = "z3"
	DefaultTimeout = 20 * time.Second
)

// Settings are saved in counterexamples, as JSON.
type Settings struct {
	// Methods get symbolic arguments. Each is written as Class.method(sym#con).
	Methods []string `json:"methods,omitempty"`
	// Classes have all the arguments of all their methods symbolic.
	Classes []string `json:"classes,omitempty"`
	// InstanceFields and StaticFields make those of such a method's class symbolic too, marked or not.
	InstanceFields bool `json:"instanceFields,omitempty"`
	StaticFields   bool `json:"staticFields,omitempty"`
	// Bounds has numbers by keys such as "min_int", or "max_int_speed" for one input.
	Bounds map[string]string `json:"bounds,omitempty"`
	// MostConditions, if not 0, cuts off the paths that need more.
	MostConditions int `json:"mostConditions,omitempty"`
	// Calls keeps a call for each path through the methods.
	Calls bool `json:"calls,omitempty"`
}

// String is the setting of the feature.
func (s Settings) String() string {
	setting, _ := json.Marshal(s) // it holds only strings and numbers
	return string(setting)
}

// Solving says how conditions are decided. A replay needs none of it.
type Solving struct {
	Solver  string        `json:"solver,omitempty"`
	Timeout time.Duration `json:"timeout,omitempty"`
}

// String is the setting of the feature named SolvingFeature.
func (s Solving) String() string {
	setting, _ := json.Marshal(s) // it holds only a string and a number
	return string(setting)
}

// SolvingFeature is the name under which a search is told of its Solving.
const SolvingFeature = "solver"

// Mentioned reports whether a class of the program asks for symbolic inputs by itself.
func Mentioned(class *cf.Class) bool {
	return class.Pool.HasAny([]string{"org/sosy_lab/sv_benchmarks/Verifier", "gov/nasa/jpf/symbc/Debug", symbolicMark})
}

func mistake(format string, args ...any) error {
	return &verdict.InputError{Text: fmt.Sprintf(format, args...)}
}

// target is a method whose arguments are inputs.
type target struct {
	written, class string
	// method is "" for all of them, with all their arguments.
	method   string
	symbolic []bool
}

var targetPattern = regexp.MustCompile(`^([^\s()]+)\.([^\s.()]+)\s*\(([^()]*)\)$`)

// SplitMethods splits a list at the commas between its methods.
func SplitMethods(list string) (methods []string) {
	for _, method := range regexp.MustCompile(`[^,(]*(\([^)]*\)?)?[^,]*`).FindAllString(list, -1) {
		if method = strings.TrimSpace(method); method != "" {
			methods = append(methods, method)
		}
	}
	return methods
}

func (s *Settings) targets() (targets []*target, err error) {
	for _, written := range s.Methods {
		parts := targetPattern.FindStringSubmatch(written)
		if parts == nil {
			return nil, mistake("cannot read the symbolic method %q.\nWrite it as 'Class.method(sym#con)', with sym or con for each parameter.", written)
		}
		t := &target{written: written, class: parts[1], method: parts[2]}
		for _, mode := range strings.FieldsFunc(strings.ToLower(parts[3]), func(r rune) bool { return strings.ContainsRune("#, \t", r) }) {
			if mode != "sym" && mode != "con" {
				return nil, mistake("the symbolic method %s has the mode %q.\nGive sym or con for each parameter.", text.Escape(written), mode)
			}
			t.symbolic = append(t.symbolic, mode == "sym")
		}
		targets = append(targets, t)
	}
	for _, class := range s.Classes {
		targets = append(targets, &target{written: class, class: class})
	}
	return targets, nil
}

// namesClass ignores case, as Symbolic PathFinder does. The package may be left out.
func (t *target) namesClass(internalName string) bool {
	dotted := strings.NewReplacer("/", ".", "$", ".")
	wanted, simple := dotted.Replace(t.class), internalName[strings.LastIndexByte(internalName, '/')+1:]
	return slices.ContainsFunc([]string{internalName, simple}, func(name string) bool { return strings.EqualFold(dotted.Replace(name), wanted) })
}

func (t *target) namesMethod(method *cf.Member) bool {
	if method.Access&(cf.AccSynthetic|cf.AccAbstract|cf.AccNative) != 0 {
		return false
	} else if t.method == "" {
		return method.Name != "main" && method.Name[0] != '<'
	}
	params, _ := cf.SplitDescriptor(method.Descriptor)
	return strings.EqualFold(method.Name, t.method) && len(params) == len(t.symbolic)
}
