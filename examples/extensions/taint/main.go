// Taint is a checker that finds the user's input in a database query, under any schedule.
//
//	go run . check Lookup.java              # a violation
//	go run . check Lookup.java -- escaped   # verified
package main

import (
	"fmt"
	"slices"

	"github.com/sojourner-mc/sojourner"
)

const (
	source    = "Lookup.parameter"
	sanitizer = "Lookup.escape"
	sink      = "Lookup.execute"
)

func main() { sojourner.Main(taint) }

func taint() sojourner.Listener {
	return sojourner.Listener{
		Name: "taint",
		// What is computed from a tagged value, such as a longer string, is tagged too.
		SpreadTags: true,
		Return: func(e *sojourner.Event) {
			switch e.Name() {
			case source:
				e.Value().Tag("input")
			case sanitizer:
				e.Value().Untag()
			}
		},
		Call: func(e *sojourner.Event) {
			if e.Name() != sink {
				return
			}
			if query := e.Args()[0]; slices.Contains(query.Tags(), "input") {
				e.Fail("taint", fmt.Sprintf("the user's input reaches the query %q", query))
			}
		},
	}
}
