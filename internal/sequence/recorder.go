package sequence

import (
	"cmp"
	"maps"
	"slices"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

const (
	// maxDiagrams bounds those of one sequence, and maxMessages the length of each.
	maxDiagrams, maxMessages = 16, 500
	// maxPrefixes bounds the different beginnings of diagrams that keep equal states apart.
	maxPrefixes = 10_000
)

// Feature is the name under which diagrams are asked for. Its setting says who asked, unless an annotation did.
const Feature, ByFlag, ByKeys = "sequence", "flag", "keys"

// record is what a run has drawn so far on the present path. It is never changed in place.
type record struct {
	// owner names the thread that runs the sequence.
	owner string
	last  *message
	open  []activation
}

// activation is a call that has been drawn, and has not ended.
type activation struct {
	frame
	call *message
}

// recorder draws the runs of one machine.
type recorder struct {
	*tracker
	// merges is set if what has been drawn is to tell no states apart.
	merges   bool
	prefixes map[uint64]bool
	drawn    *vm.Shadow[uint64, uint64]
	found    Diagrams
	// finished is the last run that ended on the present path.
	finished *diagram
	// latest has a run of each sequence, to show of one that never ends.
	latest map[string]run
}

// Recorder draws the distinct runs of each @Sequence, and leaves them in the result as *Diagrams. To miss
// none it keeps states apart that differ in what has been drawn, unless a check is asked for that needs loops to close.
func Recorder(asked map[string]string) ext.Extension {
	merges := slices.ContainsFunc([]string{"ltl", "ltl-spec", "livelock"}, func(name string) bool { _, is := asked[name]; return is })
	// Those that are made after a search's own take its counterexamples again, and are left standing at their ends.
	var made []*recorder
	return func() ext.Listener {
		r := &recorder{tracker: newTracker("sequence diagrams"), merges: merges, prefixes: map[uint64]bool{}, latest: map[string]run{}}
		made, r.ended = append(made, r), r.finish
		l := r.listener(isMarked, r.called)
		enters, returns, throws := l.Call, l.Return, l.Throw
		l.Call = func(e *ext.Event) {
			enters(e)
			for _, running := range r.runs {
				if _, known := r.latest[running.method]; !known {
					r.latest[running.method] = running
				}
			}
		}
		l.Return = func(e *ext.Event) {
			r.close(r.caller(), "")
			returns(e)
		}
		l.Throw = func(e *ext.Event) {
			if len(r.runs) > 0 {
				r.close(r.here(), e.Value().Type())
			}
			throws(e)
		}
		l.End = func(*ext.Event) {
			for _, running := range r.runs {
				r.found.add(r.draw(running, "the program ends here"))
			}
		}
		l.Finish = func(report *ext.Report) {
			r.conclude(ext.Reported(report), made[slices.Index(made, r)+1:])
			made = nil
		}
		return l
	}
}

func marks(m *vm.Method) (call, event cf.Annotation) {
	if !m.Class.Program || m.Class.File == nil {
		return nil, nil
	}
	return annotation(m.Class.File, m.Member, "SequenceMethod"), annotation(m.Class.File, m.Member, "SequenceEvent")
}

func isMarked(m *vm.Method) bool {
	call, event := marks(m)
	return call != nil || event != nil
}

func (r *recorder) called(e *ext.Event, m *vm.Method) {
	call, event := marks(m)
	now, thread := r.here(), e.Thread().Name
	for i, running := range r.runs {
		names, c := r.namesOf(e, &running, ext.Address(e.Object())), running.record
		next := message{thread: thread, from: party{name: thread, thread: true}}
		if own := r.namesOf(e, &running, r.m.CellRef(r.cell(&running, "this"))); own != nil && running.thread == now.thread && running.frame != now {
			next.from = party{name: own[0]}
		}
		for _, a := range c.open {
			if a.thread == now.thread {
				next.from, next.within = a.call.to, a.call
			}
		}
		if next.to = next.from; names != nil {
			next.to = party{name: names[0]}
		}
		if names != nil && concerns(call, running.id) {
			next.kind, next.text, next.result = calls, cf.Text(m.Name), element(call, "result")
			if c.last = c.last.then(next); c.last.count <= maxMessages {
				c.open = append(slices.Clip(c.open), activation{now, c.last})
			}
		}
		if concerns(event, running.id) && (names != nil || next.within != nil || running.thread == now.thread) {
			next.kind, next.text, next.result = notes, cmp.Or(element(event, "name"), cf.Text(m.Name)), ""
			c.last = c.last.then(next)
		}
		r.update(i, c)
	}
}

// close draws the ends of the calls whose frames are gone.
func (r *recorder) close(now frame, thrown string) {
	for i, running := range r.runs {
		c := running.record
		for j, a := range slices.Backward(c.open) {
			if !a.leftBy(now) {
				continue
			}
			reply := message{kind: replies, thread: a.call.thread, from: a.call.to, to: a.call.from, text: a.call.result}
			if thrown != "" {
				reply.kind, reply.text = throws, "throws "+thrown
			}
			if c.open = slices.Concat(c.open[:j], c.open[j+1:]); reply.text != "" {
				c.last = c.last.then(reply)
			}
		}
		r.update(i, c)
	}
}

func (r *recorder) update(index int, c record) {
	old := r.runs[index].record
	if c.last == old.last && len(c.open) == len(old.open) {
		return
	}
	runs := slices.Clone(r.runs)
	runs[index].record = c
	vm.Assign(r.m, &r.runs, runs)
	running := runs[index]
	if r.latest[running.method] = running; c.last != old.last && c.last.count > maxMessages {
		r.found.add(r.draw(running, ""))
	}
	r.distinguish(&running, r.token(&running))
}

// token stands in the state for what a run has drawn. It is 0 for all that are no longer told apart.
func (r *recorder) token(running *run) uint64 {
	c := running.record
	if !r.merges && c.last.count <= maxMessages && len(r.prefixes) < maxPrefixes && !r.found.overflowed[running.method] {
		r.prefixes[c.last.sum] = true
	}
	if !r.prefixes[c.last.sum] {
		r.found.merged = r.found.merged || c.last.count <= maxMessages && !r.found.overflowed[running.method]
		return 0
	}
	token := c.last.sum
	for _, a := range c.open {
		token = hash.Derive(hash.Derive(token, a.call.sum), hash.Derive(a.thread, uint64(a.depth)))
	}
	return token | 1
}

func (r *recorder) distinguish(running *run, token uint64) {
	if r.drawn == nil {
		r.drawn = vm.NewShadow(r.m, func(key, token uint64) hash.Sum { return hash.Pair(^r.salted(key), token) })
	}
	r.drawn.Set(running.key(), token)
}

func (r *recorder) finish(running run, thrown string) {
	r.distinguish(&running, 0)
	if thrown != "" {
		thrown = "ends by throwing " + thrown
	}
	d := r.draw(running, thrown)
	r.found.add(d)
	vm.Assign(r.m, &r.finished, d)
}

func (r *recorder) draw(running run, ending string) *diagram {
	return &diagram{declaration: running.declaration, owner: running.record.owner, last: running.record.last, ending: ending}
}

// conclude puts the diagrams of the counterexamples before the others.
func (r *recorder) conclude(result *verdict.Result, reruns []*recorder) {
	all := &Diagrams{}
	for _, rerun := range reruns {
		var last []*diagram
		for _, running := range rerun.runs {
			last = append(last, r.draw(running, "the execution fails here"))
		}
		if last == nil && rerun.finished != nil {
			last = append(last, rerun.finished)
		}
		for _, d := range last {
			if result.Verdict == verdict.Violated {
				d.fails = true
				all.add(d)
			}
		}
	}
	all.Add(&r.found)
	for _, method := range slices.Sorted(maps.Keys(r.latest)) {
		if all.count(method) == 0 {
			all.add(r.draw(r.latest[method], "the search did not see it end"))
		}
	}
	all.cutShort = result.Verdict != verdict.Verified
	result.Attach(all)
}
