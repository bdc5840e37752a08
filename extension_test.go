package sojourner_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sojourner-mc/sojourner"
)

// check runs one of the programs in testdata/extensions/Subjects.java, and wants a verdict.
func check(t *testing.T, want, subject string, listener sojourner.Listener, flags ...string) *sojourner.Result {
	t.Helper()
	listener.Name = "test"
	args := slices.Concat(flags, []string{"--outcomes", "--time-limit", "60s", "testdata/extensions/Subjects.java", "--", subject})
	result, err := sojourner.Check(context.Background(), args, func() sojourner.Listener { return listener })
	if err != nil {
		t.Fatal(err)
	}
	if result.Verdict != want {
		t.Fatalf("want %s:\n%s", want, result.Report)
	}
	return result
}

func wantOutcomes(t *testing.T, result *sojourner.Result, want ...string) {
	t.Helper()
	if got := strings.ReplaceAll(strings.Join(result.Outcomes, "|"), "\n", ""); got != strings.Join(want, "|") {
		t.Errorf("the outcomes are %s, want %v", got, want)
	}
}

func named(name string, hook func(*sojourner.Event)) func(*sojourner.Event) {
	return func(e *sojourner.Event) {
		if e.Name() == name {
			hook(e)
		}
	}
}

// The two threads share nothing, so the reduction alone would try one order only.
func TestKeptNumbersTurnTheReductionOff(t *testing.T) {
	inside := func(step int64) func(*sojourner.Event) {
		return named("Subjects.visit", func(e *sojourner.Event) {
			if e.Set("inside", e.Get("inside")+step); e.Get("inside") == 2 {
				e.Fail("exclusion", "two threads are inside")
			}
		})
	}
	listener := sojourner.Listener{Call: inside(1), Return: inside(-1)}
	result := check(t, "violation", "independent", listener)
	if v := result.Violations[0]; v.Kind != "exclusion" || v.Message != "two threads are inside" || strings.Count(result.Report, "static void visit()") != 2 {
		t.Errorf("got %+v in\n%s", v, result.Report)
	}
	check(t, "verified", "locked", listener)
}

func TestAStateHookSeesEveryCombination(t *testing.T) {
	for _, hidden := range [][2]int64{{1, 0}, {0, 1}, {1, 1}} {
		check(t, "violation", "flags", sojourner.Listener{State: func(e *sojourner.Event) {
			if [2]int64{e.Static("Subjects.left").Int(), e.Static("Subjects.right").Int()} == hidden {
				e.Fail("invariant", "reached")
			}
		}})
	}
}

func TestEachEventIsToldOnce(t *testing.T) {
	// The method begins with a loop, and its first instruction initialises a class.
	count := func(e *sojourner.Event) { e.Set(e.Kind(), e.Get(e.Kind())+1) }
	check(t, "verified", "loop", sojourner.Listener{
		Call: named("Subjects.drain", count), Return: named("Subjects.drain", count), Write: named("Subjects$Late.stock", count),
		End: func(e *sojourner.Event) {
			if got := fmt.Sprint(e.Get("call"), e.Get("return"), e.Get("write")); got != "1 1 4" {
				e.Fail("counts", got)
			}
		},
	})
}

func TestNativesAndChoices(t *testing.T) {
	result := check(t, "verified", "sensor", sojourner.Listener{
		Natives: map[string]func(*sojourner.Event){
			"Subjects.read": func(e *sojourner.Event) { e.Replace(e.Args()[0].Int()*100 + int64(e.Choose(2)*10+e.Choose(2))) },
			"java.lang.System.getenv(Ljava/lang/String;)Ljava/lang/String;": func(e *sojourner.Event) { e.Replace("<" + e.Args()[0].String() + ">") },
		},
	})
	wantOutcomes(t, result, "700<UNIT>", "701<UNIT>", "710<UNIT>", "711<UNIT>")
}

func TestAnInstructionVariant(t *testing.T) {
	saturate := sojourner.Listener{Instruction: func(e *sojourner.Event) {
		if args := e.Args(); e.Op() == "isub" && args[0].Int() < args[1].Int() {
			e.Replace(0)
		}
	}}
	wantOutcomes(t, check(t, "verified", "subtract", saturate), "0 0 2")
	flip := sojourner.Listener{Instruction: func(e *sojourner.Event) {
		if strings.HasPrefix(e.Op(), "if") && e.Place().Method == "sign" {
			e.Replace(e.Choose(2) == 0)
		}
	}}
	wantOutcomes(t, check(t, "verified", "sign", flip), "negative", "positive")
}

func TestValuesCanBeSetAndThrowablesThrown(t *testing.T) {
	wantOutcomes(t, check(t, "verified", "subtract", sojourner.Listener{
		Call:   named("Subjects.minus", func(e *sojourner.Event) { e.Args()[0].Set(10) }),
		Return: named("Subjects.minus", func(e *sojourner.Event) { e.Value().Set(-e.Value().Int()) }),
	}), "-5 -4 -7")
	result := check(t, "violation", "subtract", sojourner.Listener{
		Call: named("Subjects.minus", func(e *sojourner.Event) { e.Throw("java.io.IOException", "no "+e.Local("from").String()) }),
	})
	if v := result.Violations[0]; v.Exception != "java.io.IOException" || v.Message != "no 3" {
		t.Errorf("got %+v", v)
	}
}

func TestAChoiceOfCalls(t *testing.T) {
	wantOutcomes(t, check(t, "verified", "panel", sojourner.Listener{Call: named("Subjects.idle", func(e *sojourner.Event) {
		e.Invoke([]string{"Subjects.press", "Subjects$Late.pull"}[e.Choose(2)], "a")
	})}), "press aidle", "pull aidle")
}

func TestABreakClosesALoop(t *testing.T) {
	result := check(t, "verified", "loop", sojourner.Listener{Write: func(e *sojourner.Event) { e.Break() }})
	if result.States < 4 {
		t.Errorf("only %d states", result.States)
	}
}

func TestTagsTravel(t *testing.T) {
	for spread, want := range map[bool]string{false: "copy list", true: "copy list sum text"} {
		var reached []string
		check(t, "verified", "secret", sojourner.Listener{
			SpreadTags: spread,
			Return:     named("Subjects.secret", func(e *sojourner.Event) { e.Value().Tag("secret") }),
			Call: named("Subjects.show", func(e *sojourner.Event) {
				if args := e.Args(); slices.Contains(args[1].Tags(), "secret") {
					reached = append(reached, args[0].String())
				}
			}),
		})
		if got := strings.Join(reached, " "); got != want {
			t.Errorf("spread %v: reached %q, want %q", spread, got, want)
		}
	}
}

func TestWhatIsLeftOutIsNeverAProof(t *testing.T) {
	rank := func(e *sojourner.Event) int { return e.Depth() }
	for name, listener := range map[string]sojourner.Listener{
		"prune":      {State: func(e *sojourner.Event) { e.Prune("tired") }},
		"transition": {Transition: func(e *sojourner.Event) { e.Prune("tired") }},
		"stop":       {Call: func(e *sojourner.Event) { e.Stop("tired") }},
		"order":      {Order: func(_ *sojourner.Event, choices []sojourner.Choice) []sojourner.Choice { return choices[:1] }},
		"frontier":   {Rank: rank, Frontier: 1},
	} {
		t.Run(name, func(t *testing.T) {
			if result := check(t, "incomplete", "dice", listener); len(result.Gaps) == 0 {
				t.Error("no gap is named")
			}
		})
	}
}

func TestAnOrderOrARankKeepsTheProof(t *testing.T) {
	backwards := func(_ *sojourner.Event, choices []sojourner.Choice) []sojourner.Choice {
		slices.Reverse(choices)
		return choices
	}
	for _, listener := range []sojourner.Listener{{Order: backwards}, {Rank: func(e *sojourner.Event) int { return -e.Depth() }}, {EveryPath: true}} {
		wantOutcomes(t, check(t, "verified", "dice", listener), "0", "1", "2", "3", "4")
	}
	if result := check(t, "violation", "trap", sojourner.Listener{Order: backwards}); !strings.Contains(result.Report, "Subjects.java:") {
		t.Errorf("no steps in\n%s", result.Report)
	}
}

func TestAMistakeInAHookIsAnErrorThatNamesIt(t *testing.T) {
	for want, hook := range map[string]func(*sojourner.Event){
		"index out of range": func(e *sojourner.Event) { _ = e.Args()[9] },
		"count":              func(e *sojourner.Event) { e.Static("Subjects.count").Int() },
		"is no int":          func(e *sojourner.Event) { e.Replace("text") },
	} {
		_, err := sojourner.Check(context.Background(), []string{"testdata/extensions/Subjects.java", "--", "subtract"},
			func() sojourner.Listener {
				return sojourner.Listener{Name: "clumsy", Call: named("Subjects.minus", hook)}
			})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "clumsy") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAStateHookMissesNoWrite(t *testing.T) {
	for _, subject := range []string{"blink", "gauge", "last", "forever"} {
		t.Run(subject, func(t *testing.T) {
			check(t, "violation", subject, sojourner.Listener{State: func(e *sojourner.Event) {
				if e.Static("Subjects.left").Int() == 1 || e.Static("Subjects.gauge").Field("value").Int() == 1 {
					e.Fail("invariant", "reached")
				}
			}})
		})
	}
}

func TestAnEndHookSeesHowFarUnfinishedThreadsGot(t *testing.T) {
	for _, left := range []int64{0, 1} {
		for _, subject := range []string{"daemon", "exit"} {
			check(t, "violation", subject, sojourner.Listener{End: func(e *sojourner.Event) {
				if e.Static("Subjects.left").Int() == left {
					e.Fail("end", "reached")
				}
			}})
		}
	}
}

func TestNativesThatShareANumberInterleave(t *testing.T) {
	check(t, "violation", "device", sojourner.Listener{
		Natives: map[string]func(*sojourner.Event){
			"Subjects.load":  func(e *sojourner.Event) { e.Replace(e.Get("cell")) },
			"Subjects.store": func(e *sojourner.Event) { e.Set("cell", e.Args()[0].Int()) },
		},
		End: func(e *sojourner.Event) {
			if e.Get("cell") != 2 {
				e.Fail("count", "an update was lost")
			}
		},
	})
}

func TestThrowsComeInEveryOrder(t *testing.T) {
	for _, first := range []string{"java.lang.ArithmeticException", "java.lang.SecurityException"} {
		check(t, "violation", "stumble", sojourner.Listener{Throw: func(e *sojourner.Event) {
			if e.Set("throws", e.Get("throws")+1); e.Get("throws") == 1 && e.Value().Is(first) {
				e.Fail("order", first)
			}
		}})
	}
}

func wantMistake(t *testing.T, want, subject string, listener sojourner.Listener) {
	t.Helper()
	_, err := sojourner.Check(context.Background(), []string{"testdata/extensions/Subjects.java", "--", subject}, func() sojourner.Listener { return listener })
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestAValueCannotOutliveItsHook(t *testing.T) {
	var kept sojourner.Value
	wantMistake(t, "after its hook had returned", "ledger", sojourner.Listener{
		Call: named("Subjects$Ledger.close", func(e *sojourner.Event) { kept = e.Object() }),
		End:  func(*sojourner.Event) { kept.Field("owner") },
	})
}

// The operand is the variable name itself, and an Integer there would be taken for a String.
func TestAnOperandCannotBeSet(t *testing.T) {
	wantMistake(t, "no variable that can be set", "ledger", sojourner.Listener{
		Instruction: named("Subjects$Ledger.note", func(e *sojourner.Event) { e.Args()[0].Set(7) }),
	})
}

func TestAMisspeltNativeIsRefused(t *testing.T) {
	wantMistake(t, "did you mean minus?", "subtract", sojourner.Listener{Natives: map[string]func(*sojourner.Event){"Subjects.minsu": func(*sojourner.Event) {}}})
}

func TestListenersKeepTheirNumbersApart(t *testing.T) {
	once := func() sojourner.Listener {
		return sojourner.Listener{Call: named("Subjects.idle", func(e *sojourner.Event) {
			if e.Set("calls", e.Get("calls")+1); e.Get("calls") > 1 {
				e.Fail("once", "called twice")
			}
		})}
	}
	result, err := sojourner.Check(context.Background(), []string{"testdata/extensions/Subjects.java", "--", "panel"}, once, once)
	if err != nil || result.Verdict != "verified" {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestANamedChoice(t *testing.T) {
	speeds := func(*sojourner.Event) []any { return []any{30, 50} }
	wantOutcomes(t, check(t, "verified", "named", sojourner.Listener{Choices: map[string]func(*sojourner.Event) []any{"speed": speeds}}), "30", "50")
	wantMistake(t, "speed.class is not set", "named", sojourner.Listener{Choices: map[string]func(*sojourner.Event) []any{"other": speeds}})
}

func TestAPanicInWatchIsAnError(t *testing.T) {
	wantMistake(t, "clumsy", "loop", sojourner.Listener{Watch: func(string, string) bool { panic("clumsy") }, Call: func(*sojourner.Event) {}})
}

func TestTagsSpreadThroughTheLibrary(t *testing.T) {
	var reached []string
	check(t, "verified", "leak", sojourner.Listener{
		SpreadTags: true,
		Return:     named("Subjects.secret", func(e *sojourner.Event) { e.Value().Tag("secret") }),
		Call: named("Subjects.show", func(e *sojourner.Event) {
			if args := e.Args(); len(args[1].Tags()) > 0 {
				reached = append(reached, args[0].String())
			}
		}),
	})
	if got, want := strings.Join(reached, " "), "buffer varargs clone callback"; got != want {
		t.Errorf("reached %q, want %q", got, want)
	}
}

func TestACallIsExecutedWhenItHasReturned(t *testing.T) {
	double := named("Subjects.minus", func(e *sojourner.Event) { e.Value().Set(2 * e.Value().Int()) })
	wantOutcomes(t, check(t, "verified", "subtract", sojourner.Listener{Executed: double}), "-4 -10 4")
}

func TestAnObjectsTagShowsThroughEveryReference(t *testing.T) {
	var tagged []string
	check(t, "verified", "tags", sojourner.Listener{
		Return: named("Subjects.secret", func(e *sojourner.Event) { tagged = nil; e.Value().TagObject("pin") }),
		Call: named("Subjects.show", func(e *sojourner.Event) {
			if slices.Contains(e.Args()[1].Tags(), "pin") {
				tagged = append(tagged, e.Args()[0].String())
			}
		}),
	})
	if want := []string{"copy", "list", "other"}; !slices.Equal(tagged, want) { // equal literals are one object
		t.Errorf("tagged %v, want %v", tagged, want)
	}
}

func TestAFailureAfterAnInstructionIsOnItsLine(t *testing.T) {
	var line string
	result := check(t, "violation", "tags", sojourner.Listener{Assign: named("copy", func(e *sojourner.Event) {
		line = fmt.Sprintf("Subjects.java:%d", e.Place().Line)
		e.Fail("assigned", "too soon")
	})})
	if !strings.Contains(result.Report, `"main" at `+line) {
		t.Errorf("want the failure at %s in\n%s", line, result.Report)
	}
}

func TestAProofAdmitsALookAtThePath(t *testing.T) {
	for _, everyPath := range []bool{false, true} {
		result := check(t, "verified", "dice", sojourner.Listener{EveryPath: everyPath, End: func(e *sojourner.Event) { e.Depth() }})
		if admits := strings.Contains(strings.Join(result.Assumptions, " "), "judge by the path"); admits == everyPath {
			t.Errorf("EveryPath %v: %q", everyPath, result.Assumptions)
		}
	}
}
