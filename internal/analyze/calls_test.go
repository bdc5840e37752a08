package analyze

import (
	"strings"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/tracetest"
)

var office = tracetest.Parse("exception", `
	main call book Book.enrol @4 = "ada"
	main return
	main call Clock.stamp @5
	main call java.lang.System.nanoTime
	main return = 7
	main return = 7
	main call book Book.greet @7
	main call book Book.isPresent @31
	main return = true
	boss call book Book.dismiss
	boss return
	boss call other:Book Book.dismiss
	boss return
	main unwind = NullPointerException
	main call Clock.stamp @8
	boss stuck = waits`)

func TestMethods(t *testing.T) {
	expect(t, methods, office, `
-- main
book.enrol("ada")  Main.java:4
Clock.stamp() = 7  Main.java:5
book.greet() ...  Main.java:7
  book.isPresent() = true  Main.java:31
-- boss
book.dismiss()
other.dismiss()
-- main
... book.greet throws NullPointerException
Clock.stamp() ...  Main.java:8
`)
	expect(t, methods, office, "-- main\nbook.greet() throws NullPointerException  Main.java:7\n", "Book.gr*")
	expect(t, methods, office, "No method of the program was called within --include Cart.\n", "Cart")
}

func TestDeepCallsAreNumbered(t *testing.T) {
	got := output(t, methods, tracetest.Parse("", strings.Repeat("main call Main.f\n", 100)))
	if !strings.HasSuffix(got, "\n"+strings.Repeat(" ", 20)+"[99] Main.f() ...\n") {
		t.Errorf("got\n%s", got)
	}
}

func TestOverlap(t *testing.T) {
	expect(t, overlap, office, `
-- main
book.greet() ...  Main.java:7
  ^ cut by boss
-- boss
book.dismiss()
  ^ runs during main's book.greet
-- main
... book.greet throws NullPointerException
`)
	expect(t, overlap, office, "No call overlapped another thread's work within --include Clock.\n", "Clock")
}

func TestOverlapOfStaticsInACrowd(t *testing.T) {
	expect(t, overlap, tracetest.Parse("", `
		main call Clock.stamp
		a park
		b park
		c park
		d call Clock.reset
		d return
		main return`), `
-- main
Clock.stamp() ...
  ^ cut by a, b, c and others
-- d
Clock.reset()
  ^ runs during main's Clock.stamp
-- main
... Clock.stamp returns
`)
}

func TestRunningDuringMainIsNoOverlap(t *testing.T) {
	tr := tracetest.Parse("", `
		main call Clock.main
		a call Clock.stamp
		a return`)
	expect(t, overlap, tr, "-- main\nClock.main() ...\n  ^ cut by a\n")
}
