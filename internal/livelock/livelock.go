// Package livelock claims that every execution ends.
package livelock

import (
	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/search"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Kind is that of its violations.
const Kind verdict.Kind = "livelock"

// Claim is its own judge, since it hears nothing.
var Claim engine.Claim = ends{}

type ends struct{}

const neverEnds = "this execution never ends"

func (ends) Kind() verdict.Kind                        { return Kind }
func (ends) NeedsCycles() bool                         { return true }
func (e ends) Attach(*vm.Machine, string) engine.Judge { return e }
func (ends) Conclude(*verdict.Result)                  {}
func (ends) Begin()                                    {}
func (ends) Heard() int                                { return 0 }
func (ends) Repeats(int) string                        { return neverEnds }

// Follow accepts any loop.
func (ends) Follow(edges []search.Edge, _ uint32, _ int) []search.Edge {
	return append(edges, search.Edge{})
}

func (ends) Rests(ended bool) string {
	if ended {
		return ""
	}
	return neverEnds
}
