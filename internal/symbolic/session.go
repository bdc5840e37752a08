package symbolic

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/smt"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Session is what the machines of a search share. It is an engine.Approximation.
type Session struct {
	// Abstraction, if set, makes the machines forget.
	Abstraction Abstraction

	settings Settings
	solving  Solving
	targets  []*target
	terms    *smt.Table
	solver   *smt.Solver
	// reached holds the targets that have been called.
	reached map[*target]bool
	// lazies are the references that have been met, by the numbers in their placeholders.
	lazies     []input
	lazyByKey  map[string]uint64
	subclasses map[string][]string
	characters map[characterFunction][]stretch
	calls      callBook
}

// Abstraction keeps the states of a search finite.
type Abstraction interface {
	Attach(*Executor) (Layer, error)
	// Refine and Conclude are those of an engine.Approximation.
	Refine() bool
	Conclude(*verdict.Result)
}

// Layer is an Abstraction's part in one machine.
type Layer interface {
	// Before may decide conditions. After sees an instruction that has completed, and must not.
	Before(*vm.Instruction)
	After(*vm.Instruction)
	// Native may refuse a call.
	Native(*vm.Call)
	// Stored gives what goes into an array or an object of the library's in place of a term,
	// and Loaded what goes into a register.
	Stored(*smt.Term) *smt.Term
	Loaded(*smt.Term) *smt.Term
	// Exact gives the facts of the path as if nothing had been forgotten, or says where no real execution can follow it.
	Exact() (*smt.Facts, *verdict.Gap)
}

// Install gives a search its session, unless it has one.
func Install(o *engine.Options) (*Session, error) {
	if s, installed := o.Approximation.(*Session); installed {
		return s, nil
	}
	s := &Session{terms: smt.NewTable(), reached: map[*target]bool{}, lazyByKey: map[string]uint64{}, subclasses: map[string][]string{}}
	s.characters = map[characterFunction][]stretch{}
	if json.Unmarshal([]byte(cmp.Or(o.Asked[Feature], "{}")), &s.settings) != nil || json.Unmarshal([]byte(cmp.Or(o.Asked[SolvingFeature], "{}")), &s.solving) != nil {
		return nil, mistake("the saved settings of --symbolic are damaged.\nCheck the program again.")
	}
	var err error
	if s.targets, err = s.settings.targets(); err != nil {
		return nil, err
	} else if s.targets == nil {
		o.Weavers = append(o.Weavers, weaveMarkedFields)
	}
	o.Approximation = s
	return s, nil
}

type extension struct{}

// Fit implements engine.Approximation.
func (s *Session) Fit(m *vm.Machine) {
	x := newExecutor(s, m)
	s.calls.Classes = classesOf(m.JDK, m.Path)
	m.Extensions[extension{}], m.Interceptor = x, x.intercept
}

// Attach implements engine.Approximation.
func (s *Session) Attach(m *vm.Machine) error {
	for _, t := range s.targets {
		if err := t.check(m); err != nil {
			return err
		}
	}
	if s.solver == nil {
		command, err := smt.Command(cmp.Or(s.solving.Solver, DefaultSolver))
		if err != nil {
			return mistake("%v.", err)
		}
		s.solver = smt.NewSolver(command, cmp.Or(s.solving.Timeout, DefaultTimeout))
	}
	x := m.Extensions[extension{}].(*Executor)
	if s.Abstraction != nil {
		var err error
		if x.layer, err = s.Abstraction.Attach(x); err != nil {
			return err
		}
	}
	m.Symbols, m.OnInitialized, m.Heap.BeforeBytes = x, x.feeder.initialized, x.pinArray
	m.Watch(x)
	return nil
}

// Witness implements engine.Approximation.
func (s *Session) Witness(m *vm.Machine) ([]verdict.Input, *verdict.Gap) {
	x := m.Extensions[extension{}].(*Executor)
	s.solver.Cancel = nil
	facts := x.Facts()
	if x.layer != nil {
		var doubt *verdict.Gap
		if facts, doubt = x.layer.Exact(); doubt != nil {
			return nil, doubt
		}
	}
	model, small := x.modestModel(facts)
	if !small {
		return nil, &verdict.Gap{Kind: verdict.Unconfirmed, Detail: "it needs an array or a string of more than 2^26 elements"}
	}
	return x.inputsIn(model), nil
}

// Real implements engine.Approximation.
func (s *Session) Real(inputs []verdict.Input) engine.Fitting { return realInputs{s, inputs} }

// Refine implements engine.Approximation.
func (s *Session) Refine() bool { return s.Abstraction != nil && s.Abstraction.Refine() }

// Conclude implements engine.Approximation.
func (s *Session) Conclude(result *verdict.Result) {
	if i := slices.IndexFunc(s.targets, func(t *target) bool { return !s.reached[t] }); i >= 0 && result.Verdict == verdict.Verified {
		result.Verdict, result.Gaps = verdict.Incomplete, []verdict.Gap{{Kind: verdict.Unreached, Detail: s.targets[i].written}}
	}
	if s.settings.Calls {
		s.calls.report(&s.settings, result)
	}
	if s.Abstraction != nil {
		s.Abstraction.Conclude(result)
	}
}

// Close implements engine.Approximation.
func (s *Session) Close() {
	if s.solver != nil {
		s.solver.Close()
	}
}

// Forgets implements engine.Approximation.
func (s *Session) Forgets() bool { return s.Abstraction != nil }
