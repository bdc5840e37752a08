package eventscript

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

// outline shows the steps of some items, and where they loop back to.
func outline(items []Item) string {
	steps, next := Unroll(items)
	if next < len(steps) {
		return fmt.Sprint(steps, " again from ", next)
	}
	return fmt.Sprint(steps)
}

var scripts = map[string]string{
	"":                                      "[]",
	"a; b(), c // d\n/* e */ f/*g*/h":       "[[a] [b] [c] [f] [h]]",
	"\ufeffa\r\nb \r\n":                     "[[a] [b]]",
	"abort(1[024]0)":                        "[[abort(100) abort(120) abort(140)]]",
	"e[1-2](true | false, <-1|.5>)":         "[[e1(true, -1) e1(true, 0.5) e1(false, -1) e1(false, 0.5) e2(true, -1) e2(true, 0.5) e2(false, -1) e2(false, 0.5)]]",
	"ANY {e*, a[0]:go} ANYONE":              "[[e* a[0]:go] [ANYONE]]",
	`say("a, b|c // d" "<x|y z>")`:          `[[say("a, b|c // d", "x") say("a, b|c // d", "y z")]]`,
	`say("a"|"b") say(<"c"|"d">)`:           `[[say("a") say("b")] [say("c") say("d")]]`,
	`say("<b>\[12]\u00e9\"")`:               `[[say("\<b>\[12]é\"")]]`,
	"REPEAT 2 { a REPEAT 2 {b} } c":         "[[a] [b] [b] [a] [b] [b] [c]]",
	"a REPEAT 2 { b REPEAT {c d} } e":       "[[a] [b] [c] [d]] again from 2",
	"REPEAT {} REPEAT 0 { REPEAT {a} } b":   "[[b]]",
	`*$Command:input.setText("turn")`:       `[[*$Command:input.setText("turn")]]`,
	`ANY {NONE #3.doClick() $A/B\(1\).x()}`: "[[NONE #3.doClick $A/B(1).x]]",
	"$<Yes|No>.doClick() $<<.doClick()":     "[[$Yes.doClick $No.doClick] [$<<.doClick]]",
}

func TestScriptsUnroll(t *testing.T) {
	for source, want := range scripts {
		script, err := Parse("s.es", source)
		if err != nil {
			t.Errorf("%q: %v", source, err)
		} else if got := outline(script.Items); got != want {
			t.Errorf("%q is %s, want %s", source, got, want)
		}
	}
}

func TestSectionsAndEventsKeepTheirPlaces(t *testing.T) {
	script, err := Parse("s.es", "\ufeffa\r\nSECTION b[10].c {\r\n  é *$x:y.z(1)\r\n}")
	if err != nil {
		t.Fatal(err)
	}
	section := script.Sections[0]
	event := section.Items[1].Events[0]
	focus, target, method := event.Action()
	receiver, name := event.Receiver()
	got := fmt.Sprintln(section.Name, section.Place, event.Place, focus, target, method, receiver, name)
	if want := "b[10].c s.es:2:9 s.es:3:5 true $x:y z *$x y.z\n"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

var mistakes = map[string]string{
	"a\n REPAET 3 { b }":                     `2:2: "REPAET" is no keyword; did you mean REPEAT?`,
	"any { b }":                              "1:1: \"any\" is no keyword; did you mean ANY?",
	"ANY { a":                                "1:5: this { is never closed",
	"ANY { a(1 }":                            "1:8: this ( is never closed",
	"a }":                                    "1:3: this } closes nothing",
	"ANY { ANY { a } }":                      `1:7: "ANY" is not expected here`,
	"ANY {}":                                 "1:1: this ANY offers no event",
	"REPEAT":                                 "ends too soon",
	"REPEAT -1 { a }":                        "1:8: the count",
	"a /* b":                                 "1:3: this comment is never closed",
	`a("b)`:                                  "1:3: this string is never closed",
	"a(flase)":                               "1:3: \"flase\" is no argument; did you mean false?",
	"a(1 3000000000)":                        "1:5: \"3000000000\" is too large",
	"a([5-12])":                              "runs backwards",
	"a\x00":                                  "UTF-16",
	"caf\xe9":                                "not UTF-8",
	"REPEAT 999 {REPEAT 999 {a}}":            "1:25: with its patterns and repeats the script expands past the limit of 100000",
	"a(" + strings.Repeat("[0-9]", 40) + ")": "past the limit",
	strings.Repeat("REPEAT {", 99):           "deeper than the limit",
}

func TestMistakesAreLocated(t *testing.T) {
	for source, want := range mistakes {
		if _, err := Parse("s.es", source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", source, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seeds := range []map[string]string{scripts, mistakes} {
		for source := range seeds {
			f.Add(source)
		}
	}
	f.Fuzz(func(t *testing.T, source string) {
		script, err := Parse("s.es", source)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "s.es:") {
				t.Fatalf("no place in: %v", err)
			}
			return
		}
		steps, _ := Unroll(script.Items)
		count := 0
		for _, step := range steps {
			count += len(step)
		}
		if count > MaxEvents {
			t.Fatalf("%d events", count)
		}
		if count == 0 {
			return
		}
		event := Event{Name: "e", Args: steps[0][0].Args}
		again, err := Parse("s.es", event.String())
		if err != nil || !reflect.DeepEqual(again.Items[0].Events[0].Args, event.Args) {
			t.Fatalf("%s does not read back: %v", event, err)
		}
	})
}
