package smt

import (
	"errors"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"github.com/sojourner-mc/sojourner/internal/hash"
)

// Solver decides which conditions can join a set of facts. It remembers every answer, so asking again gives the same.
type Solver struct {
	// Cancel, if set, ends a query.
	Cancel *atomic.Bool
	// Decisions counts the distinct questions, and Queries those put to the process.
	Decisions, Queries int

	command []string
	timeout time.Duration
	process *process
	// deaths counts the processes in a row that never answered, and death is why the last did not.
	deaths int
	death  error

	sets     []*Facts
	bySum    map[hash.Sum]*Facts
	assumed  map[[2]uint32]assumption
	solved   map[hash.Sum]solution
	examples map[*Term]*Model
}

type assumption struct {
	facts *Facts
	err   error
}

type solution struct {
	model *Model
	err   error
}

// NewSolver starts what Command gave only once it must. Each query may take so long. It must be closed.
func NewSolver(command []string, timeout time.Duration) *Solver {
	empty := &Facts{Model: &Model{}}
	return &Solver{
		command: command, timeout: timeout, sets: []*Facts{empty}, bySum: map[hash.Sum]*Facts{{}: empty},
		assumed: map[[2]uint32]assumption{}, solved: map[hash.Sum]solution{}, examples: map[*Term]*Model{},
	}
}

// Close ends the process. A later query starts another.
func (s *Solver) Close() {
	if s.process != nil {
		s.process.close()
		s.process = nil
	}
}

// Assume adds a condition to some facts. It gives nil if they rule it out, or with an error if that is not known.
func (s *Solver) Assume(f *Facts, condition *Term) (*Facts, error) {
	if condition.Is(1) {
		return f, nil
	} else if condition.Is(0) {
		return nil, nil
	}
	key := [2]uint32{f.ID, condition.ID}
	a, known := s.assumed[key]
	if !known {
		if a.facts, a.err = s.assume(f, condition); !errors.Is(a.err, ErrCancelled) {
			s.Decisions, s.assumed[key] = s.Decisions+1, a
		}
	}
	return a.facts, a.err
}

func (s *Solver) assume(f *Facts, condition *Term) (*Facts, error) {
	related, variables := f.related(condition)
	switch {
	case slices.Contains(related, condition):
		return f, nil
	case slices.Contains(related, condition.Not()):
		return nil, nil
	case f.Model.satisfies(condition):
		return s.extend(f, condition, f.Model), nil
	}
	related = append(related, condition)
	var sum hash.Sum
	for _, fact := range related {
		sum = sum.Plus(sumOf(fact))
	}
	found, known := s.solved[sum]
	if !known {
		if found.model, found.err = s.decide(f.Model, related, variables); !errors.Is(found.err, ErrCancelled) {
			s.solved[sum] = found
		}
	}
	if found.model == nil {
		return nil, found.err
	}
	s.examples[condition] = found.model
	return s.extend(f, condition, f.Model.with(found.model, variables)), nil
}

// decide tries the cheapest means first. The model at hand satisfies all the conditions but the last.
func (s *Solver) decide(at *Model, conditions, variables []*Term) (*Model, error) {
	wanted := conditions[len(conditions)-1]
	if example := s.examples[wanted]; example != nil && example.satisfies(conditions...) {
		return example, nil
	}
	model, refuted := guess(at, conditions, variables, 1), false
	if model == nil {
		model, refuted = decideByOrder(at, conditions, variables)
	}
	if model == nil && !refuted && isRepairable(conditions, variables) {
		model = guess(at, conditions, variables, mostRepairs)
	}
	if model != nil || refuted {
		return model, nil
	}
	return s.solve(conditions, variables)
}

const (
	// The solver is asked to keep the sequences that are searched within shortScan, and then within longestScan.
	shortScan = 12
	// mostRounds bounds the times that a query is put again with more lemmas.
	mostRounds = 48
	// mostDeaths is how often a solver that never answers is started.
	mostDeaths = 3
)

var (
	errEndless  = errors.New("the condition is about all the characters of a string, and bounding its length would help")
	errMisjudge = errors.New("its model does not satisfy the condition, which may depend on the bits of a NaN")
)

// solve checks every model by evaluating the conditions in it.
func (s *Solver) solve(conditions, variables []*Term) (*Model, error) {
	query := slices.Clip(conditions)
	for range mostRounds {
		var scans, reads []*Term
		for _, leaf := range leavesOf(query...) {
			if leaf.op == opRead {
				reads = append(reads, leaf)
			} else if leaf.extent() != nil {
				scans = append(scans, leaf)
			}
		}
		given, err := s.checkShortest(query, scans)
		if given == nil {
			return nil, err
		}
		model := &Model{values: maps.Clone(given.values), elements: given.elements}
		if maps.DeleteFunc(model.values, func(t *Term, _ uint64) bool { return !contains(variables, t) }); model.satisfies(conditions...) {
			return model, nil
		}
		if forged := model.forge(given, scans); forged != nil && forged.satisfies(conditions...) {
			return forged, nil
		}
		size := len(query)
		for _, scan := range scans {
			query = append(query, scan.lemmas(given, reads)...)
		}
		if scans == nil {
			return nil, errMisjudge
		} else if len(query) == size {
			break
		}
	}
	return nil, errEndless
}

func (s *Solver) checkShortest(query, scans []*Term) (*Model, error) {
	model, err := s.check(query)
	for _, bound := range [...]int64{shortScan, longestScan} {
		if model == nil || scans == nil {
			break
		}
		short := scans[0].table.Truth(true)
		for _, scan := range scans {
			short = short.And(scan.extent().AtMost(scan.Like(bound)))
		}
		if model.satisfies(short) {
			break
		} else if shorter, err := s.check(append(slices.Clip(query), short)); shorter != nil || err != nil {
			return shorter, err
		}
	}
	return model, err
}

func (s *Solver) check(query []*Term) (model *Model, err error) {
	if s.deaths >= mostDeaths {
		return nil, s.death
	}
	if s.process == nil {
		if s.process, err = start(s.command); err != nil {
			s.process, s.deaths, s.death = nil, mostDeaths, errors.New("it cannot be started: "+err.Error())
			return nil, s.death
		}
	}
	s.Queries++
	if model, err = s.process.check(query, s.timeout, s.Cancel); err == nil || errors.Is(err, errGaveUp) {
		s.deaths = 0
	} else if s.Close(); !errors.Is(err, ErrCancelled) {
		s.deaths, s.death = s.deaths+1, err
	}
	return model, err
}
