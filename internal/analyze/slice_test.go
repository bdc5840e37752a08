package analyze

import (
	"fmt"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/tracetest"
)

func TestSliceFoldsTheLibraryAndDropsTheRest(t *testing.T) {
	kiln := tracetest.Parse("assertion", `
		main call queue java.util.Queue.take @19
		potter write Kiln.visits @8 = 1
		potter call queue java.util.Queue.put @10 = 11
		potter write items[0] +library @10 <3 = 11
		potter return @10
		main read items[0] +library @19 <1,4 = 11
		main return @19 <6 = 11
		main write Kiln.target @19 <7 = 1100
		main branch @20 <8
		main fail @21 <9 = throws AssertionError
		potter stuck @11 <2 = sleeps`)
	expect(t, slice, kiln, `
-- potter
Main.java:10  line10();
    queue.put(11)
-- main
Main.java:19  line19();
    queue.take() = 11
    write Kiln.target = 1100
Main.java:20  line20();
Main.java:21  line21();
    throws AssertionError
`)
	expect(t, slice, kiln, "-- main\nMain.java:19  line19();\n    write Kiln.target = 1100\n", "Kiln")
	expect(t, slice, kiln, "The failure depends on nothing within --include Cart.\n", "Cart")
}

func TestSliceFoldsLoops(t *testing.T) {
	events := ""
	for id := 1; id <= 200; id++ {
		line := 3
		if id <= 100 {
			line = 2 - id%2
		}
		events += fmt.Sprintf("main write Main.n @%d <%d = %d\n", line, id-1, id)
	}
	expect(t, slice, tracetest.Parse("assertion", events+"main fail @3 <200 = fails"), `
-- main
Main.java:1  line1();
    write Main.n = 1
Main.java:2  line2();
    write Main.n = 2
Main.java:1  line1();
    write Main.n = 99
    (the last of 50 visits; only the first is above)
Main.java:2  line2();
    write Main.n = 100
    (the last of 50 visits; only the first is above)
Main.java:3  line3();
    write Main.n = 101
    write Main.n = 102
    write Main.n = 103
    (95 more)
    write Main.n = 199
    write Main.n = 200
    fails
`)
}

func TestSliceOfADeadlockHasTheNotifiesAndHolders(t *testing.T) {
	expect(t, slice, tracetest.Parse("deadlock", `
		a notify bell @1
		a notify other @2
		a lock jar @3
		a unlock jar @4
		a lock jar @5
		b stuck jar >a @6 = waits to lock jar
		a stuck bell @7 = waits to be notified on bell`), `
-- a
Main.java:1  line1();
    notify bell: nobody is waiting
Main.java:5  line5();
    lock jar
-- b
Main.java:6  line6();
    waits to lock jar
-- a
Main.java:7  line7();
    waits to be notified on bell
`)
}

func TestAThreadsFirstLineIsNoCallSite(t *testing.T) {
	tr := tracetest.Parse("assertion", `
		main call Main.run
		main call Main.run @2 <1
		main fail @3 <2 = fails`)
	expect(t, slice, tr, "-- main\nMain.java:2  line2();\n    call Main.run()\nMain.java:3  line3();\n    fails\n")
	expect(t, methods, tr, "-- main\nMain.run() ...\n  Main.run() ...  Main.java:2\n")
}
