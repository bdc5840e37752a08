package sojourner_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"slices"

	"github.com/sojourner-mc/sojourner"
)

// checkBoiler checks a program that calls heat(setting() - temperature), which sets power to that
// times 200,000,000, and then prints power. The temperature is Verify.getInt("temperature") for the
// input "named", the native method sensor() for "sensor", and otherwise each of 5, 10 and 15.
func checkBoiler(input string, extension sojourner.Extension) *sojourner.Result {
	result, err := sojourner.Check(context.Background(), []string{"--outcomes", "testdata/extensions/Boiler.java", "--", input}, extension)
	if err != nil {
		log.Fatal(err)
	}
	return result
}

func ExampleCheck() {
	result, err := sojourner.Check(context.Background(), []string{"examples/LostUpdate.java"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Verdict, result.Violations[0].Kind, result.Violations[0].Message)
	// Output: violation assertion counted 1 of 2 visits
}

// A listener that only observes, and adds a section to the report.
func ExampleListener() {
	result := checkBoiler("range", func() sojourner.Listener {
		var gaps []int64 // each pass of the search starts with a new one
		return sojourner.Listener{
			Name:  "gaps",
			Watch: func(class, method string) bool { return class == "Boiler" && method == "heat" },
			Call: func(e *sojourner.Event) {
				if !e.Again() {
					gaps = append(gaps, e.Args()[0].Int())
				}
			},
			Finish: func(r *sojourner.Report) { r.Add("Gaps", fmt.Sprint(gaps)) },
		}
	})
	fmt.Println(result.Verdict, result.Sections)
	// Output: verified [{Gaps [15 10 5]}]
}

func ExampleListener_property() {
	result := checkBoiler("range", func() sojourner.Listener {
		return sojourner.Listener{Name: "no-cooling", State: func(e *sojourner.Event) {
			if power := e.Static("Boiler.power"); power.Int() < 0 {
				e.Fail("invariant", "the power is "+power.String())
			}
		}}
	})
	fmt.Println(result.Violations[0].Kind, result.Violations[0].Message)
	// Output: invariant the power is -1294967296
}

func ExampleListener_choiceGenerator() {
	result := checkBoiler("named", func() sojourner.Listener {
		return sojourner.Listener{Name: "edges", Choices: map[string]func(*sojourner.Event) []any{
			"temperature": func(*sojourner.Event) []any { return []any{19, 20, 21} },
		}}
	})
	fmt.Println(result.Outcomes)
	// Output: [-200000000 0 200000000]
}

// To leave a choice out gives up the proof. Rank would make the search best-first.
func ExampleListener_searchStrategy() {
	result := checkBoiler("range", func() sojourner.Listener {
		return sojourner.Listener{Name: "last-two", Order: func(_ *sojourner.Event, choices []sojourner.Choice) []sojourner.Choice {
			slices.Reverse(choices)
			return choices[:min(2, len(choices))]
		}}
	})
	fmt.Println(result.Verdict, result.Outcomes)
	// Output: incomplete [1000000000 2000000000]
}

func ExampleListener_nativeMethod() {
	result := checkBoiler("sensor", func() sojourner.Listener {
		return sojourner.Listener{Name: "sensor", Natives: map[string]func(*sojourner.Event){
			"Boiler.sensor": func(e *sojourner.Event) { e.Replace(18 + e.Choose(2)) },
		}}
	})
	fmt.Println(result.Verdict, result.Outcomes)
	// Output: verified [200000000 400000000]
}

func ExampleListener_valueAttribute() {
	result := checkBoiler("range", func() sojourner.Listener {
		return sojourner.Listener{
			Name: "origins", SpreadTags: true,
			Return: func(e *sojourner.Event) {
				if e.Name() == "Boiler.setting" {
					e.Value().Tag("the setting")
				}
			},
			Write: func(e *sojourner.Event) {
				if tags := e.Value().Tags(); len(tags) > 0 {
					e.Fail("flow", fmt.Sprint(e.Name(), " depends on ", tags[0]))
				}
			},
		}
	})
	fmt.Println(result.Violations[0].Message)
	// Output: Boiler.power depends on the setting
}

// Multiplication saturates, where Java's would wrap round.
func ExampleListener_instructionVariant() {
	result := checkBoiler("range", func() sojourner.Listener {
		return sojourner.Listener{Name: "saturating", Instruction: func(e *sojourner.Event) {
			if e.Op() == "imul" {
				product := e.Args()[0].Int() * e.Args()[1].Int()
				e.Replace(max(math.MinInt32, min(product, math.MaxInt32)))
			}
		}}
	})
	fmt.Println(result.Outcomes)
	// Output: [1000000000 2000000000 2147483647]
}
