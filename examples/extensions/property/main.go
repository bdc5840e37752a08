// Property is a checker with one more property: no thread is inside a method named read or write
// while another is inside a write.
//
//	go run . check Catalog.java             # a violation
//	go run . check Catalog.java -- locked   # verified
package main

import (
	"fmt"

	"github.com/sojourner-mc/sojourner"
)

func main() { sojourner.Main(exclusiveWrites) }

func exclusiveWrites() sojourner.Listener {
	// Get and Set keep the counts in the state, so that backtracking undoes them.
	count := func(e *sojourner.Event, step int64) {
		method := e.Place().Method
		e.Set(method, e.Get(method)+step)
	}
	return sojourner.Listener{
		Name:  "exclusive-writes",
		Watch: func(class, method string) bool { return class == "Catalog" && (method == "read" || method == "write") },
		Call: func(e *sojourner.Event) {
			count(e, +1)
			if readers, writers := e.Get("read"), e.Get("write"); writers > 0 && readers+writers > 1 {
				e.Fail("exclusion", fmt.Sprintf("%d reading and %d writing at once", readers, writers))
			}
		},
		Return: func(e *sojourner.Event) { count(e, -1) },
	}
}
