package page

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// recording builds a trace by hand, with a step for each event that a thread could observe.
type recording struct {
	trace.Trace
	steps  []trace.Step
	places map[int]*trace.Place
}

func (r *recording) add(thread *trace.Thread, line int, e trace.Event) int32 {
	if r.places == nil {
		r.places = map[int]*trace.Place{0: nil}
	}
	if _, known := r.places[line]; !known {
		r.places[line] = &trace.Place{Class: "shop.Cart", Method: "run", File: "Cart.java", Line: line}
	}
	e.ID, e.Thread, e.Place = int32(len(r.Events)+1), thread, r.places[line]
	r.Events = append(r.Events, e)
	if e.Kind != trace.Call && e.Kind != trace.Assign {
		r.steps = append(r.steps, trace.Step{Thread: thread, Place: e.Place, Deeds: []string{e.String()}, Events: []int32{e.ID}})
	}
	return e.ID
}

func (r *recording) subjects() []verdict.Subject {
	v := verdict.Violation{Kind: verdict.Deadlock, Trace: &r.Trace, Explanation: &trace.Explanation{Steps: r.steps, AllSteps: r.steps}}
	return []verdict.Subject{{Name: "Cart", Result: &verdict.Result{Verdict: verdict.Violated, Violations: []verdict.Violation{v}}}}
}

func (r *recording) execution() *execution {
	return Data(r.subjects()).(*document).Entries[0].Failure.Execution
}

func (t *timeline[T]) at(s *step) (value T) {
	if i, _ := slices.BinarySearch(t.From, s.Moment+1); i > 0 {
		value = t.Values[i-1]
	}
	return value
}

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func write(t *testing.T, subjects []verdict.Subject) string {
	t.Helper()
	var page bytes.Buffer
	if err := Write(&page, subjects); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

var (
	alice, bob = &trace.Thread{ID: 1, Name: "alice"}, &trace.Thread{ID: 2, Name: "bob"}
	cart       = &trace.Object{ID: 1, Class: "shop.Cart", Name: "cart"}
	total      = &trace.Member{Class: "shop.Cart", Name: "total"}
)

func TestStateAtEachStep(t *testing.T) {
	var r recording
	seen := &trace.Member{Name: "seen"}
	r.add(alice, 3, trace.Event{Kind: trace.Start, Peer: bob})
	r.add(alice, 4, trace.Event{Kind: trace.Assign, Member: &trace.Member{Name: "price"}, Value: "5"})
	call := r.add(alice, 5, trace.Event{Kind: trace.Call, Object: cart, Member: &trace.Member{Class: "shop.Cart", Name: "add"}, Value: "5"})
	r.add(alice, 10, trace.Event{Kind: trace.Lock, Call: call, Object: cart})
	r.add(alice, 11, trace.Event{Kind: trace.Read, Call: call, Object: cart, Member: total, Value: "0"})
	r.add(alice, 11, trace.Event{Kind: trace.Assign, Call: call, Member: seen, Value: "0"})
	r.add(alice, 12, trace.Event{Kind: trace.Assign, Call: call, Member: seen, Value: "5"})
	r.add(alice, 13, trace.Event{Kind: trace.Write, Call: call, Object: cart, Member: total, Value: "5"})
	r.add(alice, 14, trace.Event{Kind: trace.Wait, Call: call, Object: cart})
	r.add(alice, 14, trace.Event{Kind: trace.Unlock, Call: call, Object: cart})
	r.add(bob, 20, trace.Event{Kind: trace.Lock, Object: cart})
	x := r.execution()
	steps := x.Steps.Shown

	expect(t, "cart.total", convert(steps, x.Variables[0].Value.at),
		[]value{{}, {}, {"0", none}, {"5", 0}, {"5", 0}, {"5", 0}, {"5", 0}})
	expect(t, "holders", convert(steps, func(s *step) string { return x.Locks[0].State.at(s).Holders }), []string{"", "0", "0", "0", "0", "", "1"})
	expect(t, "read and written", [][]int{steps[2].Read, steps[2].Written, steps[3].Written}, [][]int{{0}, nil, {0}})
	expect(t, "alice, as bob runs", x.Threads[0].State.at(steps[6]), "waits on cart")
	expect(t, "bob, before his first step", x.Places[x.Threads[1].Place.at(steps[1])].Line, 20)
	stack := func(s *step) []string {
		return convert(s.Stack, func(i int) string {
			a := x.Activations[i]
			return fmt.Sprint(a.Call, ":", x.Places[a.Place].Line, a.Locals)
		})
	}
	expect(t, "stack at the read", stack(steps[2]), []string{"cart.add(5):11 [{seen 0}]", "Cart.run:5 [{price 5}]"})
	expect(t, "stack at the write", stack(steps[3]), []string{"cart.add(5):13 [{seen 5}]", "Cart.run:5 [{price 5}]"})
}

func TestLibraryCallShowsItsEffect(t *testing.T) {
	r := recording{Trace: trace.Trace{Threads: []*trace.Thread{alice, bob}}}
	call := r.add(alice, 5, trace.Event{Kind: trace.Call, Object: cart, Member: &trace.Member{Name: "set", Library: true}})
	r.add(bob, 9, trace.Event{Kind: trace.Print})
	r.add(alice, 5, trace.Event{Kind: trace.Write, Call: call, Library: true, Object: cart, Member: total, Value: "1"})
	r.steps[1].Events = []int32{call}
	x := r.execution()
	expect(t, "cart.total", convert(x.Steps.Shown, x.Variables[0].Value.at), []value{{}, {"1", 0}})
	expect(t, "written", x.Steps.Shown[1].Written, []int{0})
}

func TestEndlessWaitFailsAndFreesItsLock(t *testing.T) {
	var r recording
	for _, kind := range []trace.Kind{trace.Lock, trace.Wait, trace.Unlock, trace.Stuck} {
		r.add(alice, 5, trace.Event{Kind: kind, Object: cart})
	}
	r.steps = r.steps[:2]
	x := r.execution()
	expect(t, "holders and failure", convert(x.Steps.Shown, func(s *step) string { return fmt.Sprint(x.Locks[0].State.at(s).Holders, s.Fails) }), []string{"0false", "true"})
}

func TestMillionEventsMakeASmallPage(t *testing.T) {
	const events, key = 1_000_000, 500_000
	var r recording
	for i := range events {
		r.add([]*trace.Thread{alice, bob}[i%2], 1+i%50, trace.Event{Kind: trace.Write, Object: cart, Index: int32(i % 5000), Value: strconv.Itoa(i)})
	}
	r.steps[key].Key = true
	if size := len(write(t, r.subjects())); size > 500_000 {
		t.Errorf("the page has %d bytes", size)
	}
	x := r.execution()
	steps := x.Steps.Shown
	expect(t, "steps", []int{len(steps), x.Steps.Total, steps[0].Number, steps[len(steps)-1].Number}, []int{maxSteps, events, 1, events})
	expect(t, "variables", len(x.Variables)+x.VariablesLeftOut, 5000)
	keyStep := steps[slices.IndexFunc(steps, func(s *step) bool { return s.Key })]
	expect(t, "the key step's value", x.Variables[keyStep.Written[0]].Value.at(keyStep).Text, phrase(strconv.Itoa(key)))
}

func TestProgramTextStaysData(t *testing.T) {
	const hostile = "</script><!--{{script}}\u202e\x1b"
	var r recording
	r.Sources = map[string]*trace.Source{"shop/Cart.java": {File: "</script>.java", Lines: []string{hostile}}}
	r.add(&trace.Thread{Name: hostile}, 1, trace.Event{Kind: trace.Write, Member: total, Value: hostile})
	page := write(t, r.subjects())
	expect(t, "script ends", strings.Count(page, "</script"), 2)
	_, data, _ := strings.Cut(page, `id="data">`)
	data, _, _ = strings.Cut(data, "</script>")
	var decoded struct{ Sources map[string][]string }
	if err := json.Unmarshal([]byte(data), &decoded); err != nil || strings.ContainsAny(data, "<\u202e\x1b") {
		t.Fatalf("%v in %s", err, data)
	}
	expect(t, "source", decoded.Sources["</script>.java"], []string{`</script><!--{{script}}\u202e\u001b`})
}

func TestFailuresComeFirstAndNeedNoTrace(t *testing.T) {
	d := Data([]verdict.Subject{
		{Name: "good", Result: &verdict.Result{Verdict: verdict.Verified}},
		{Name: "open", Result: &verdict.Result{Verdict: verdict.Incomplete}},
		{Name: "bad", Result: &verdict.Result{Verdict: verdict.Violated, Violations: []verdict.Violation{
			{Kind: verdict.Deadlock, Trace: &trace.Trace{}},
			{Kind: verdict.Assertion, Explanation: &trace.Explanation{Steps: []trace.Step{{Thread: alice}}}},
		}}},
	}).(*document)
	expect(t, "entries", convert(d.Entries, func(e entry) phrase { return e.Name }), []phrase{"bad", "bad", "open", "good"})
	expect(t, "failures", []string{d.Entries[0].Failure.Headline, d.Entries[1].Failure.Headline}, []string{"deadlock", "assertion failed"})
}
