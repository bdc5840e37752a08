// Heuristic is a checker that hunts for deadlocks: it goes on from the state in which most threads
// are blocked. It only orders the search, so it can still prove.
//
//	go run . check Relay.java              # a deadlock
//	go run . check Relay.java -- ordered   # verified
package main

import "github.com/sojourner-mc/sojourner"

func main() { sojourner.Main(mostBlocked) }

func mostBlocked() sojourner.Listener {
	return sojourner.Listener{
		Name: "most-blocked",
		// The lowest rank goes first. Among states with as many blocked threads, that is the deepest.
		Rank: func(e *sojourner.Event) int {
			rank := -e.Depth()
			for _, thread := range e.Threads() {
				if thread.Blocked {
					rank -= 1000
				}
			}
			return rank
		},
	}
}
