package swing

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

const (
	// lookingTime bounds the second search, which tells a misspelt name from one that a violation came before.
	lookingTime = 5 * time.Second
	mostNames   = 60
	mostSkipped = 5
)

// tally is what all the executions made of the actions. A dialog's button exists only in some, so a
// name is wrong only if none had it.
type tally struct {
	mutex sync.Mutex
	// fates holds the actions that were tried, by their place and target.
	fates map[[2]string]*fate
	// names holds those of the components that there were when an action found none.
	names map[string]bool
	// windows are as the first action found them.
	windows []verdict.Component
	// settled, if set, is called when every action that was tried has found a component.
	settled func()
}

type fate struct {
	action
	written, obstacle, misfit string
	found, done               bool
}

func (t *tally) update(m *vm.Machine, a action, change func(*fate)) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.fates == nil {
		t.fates, t.names, t.windows = map[[2]string]*fate{}, map[string]bool{}, outline(m)
	}
	key := [2]string{a.place, a.target + "." + a.method}
	if t.fates[key] == nil {
		t.fates[key] = &fate{action: a, written: a.written(m)}
	}
	if change(t.fates[key]); t.settled != nil && t.unknown() == nil {
		t.settled()
	}
}

func (t *tally) tell(c *vm.Call) {
	a, obstacle := actionAt(c.Machine, c.Ref(0)), c.String(c.Ref(1))
	narrate(c, a, obstacle)
	t.update(c.Machine, a, func(f *fate) { f.found, f.done, f.obstacle = true, f.done || obstacle == "", obstacle })
}

func (t *tally) missed(c *vm.Call) {
	a := actionAt(c.Machine, c.Ref(0))
	narrate(c, a, "not there")
	t.update(c.Machine, a, func(f *fate) {
		if f.found {
			return
		}
		for _, name := range c.Refs(c.Ref(1)) {
			if name != 0 {
				t.names[c.String(name)] = true
			}
		}
		if c.Ref(2) != 0 && f.misfit == "" {
			f.misfit = a.misfit(c.ClassOf(c.Ref(2)))
		}
	})
}

func narrate(c *vm.Call, a action, obstacle string) {
	if obstacle != "" {
		obstacle = "  // skipped: " + obstacle
	}
	c.Narrate(a.written(c.Machine) + obstacle)
}

// sorted lists the fates in the order of the script.
func (t *tally) sorted() []*fate {
	return slices.SortedFunc(maps.Values(t.fates), func(a, b *fate) int {
		return cmp.Or(cmp.Compare(len(a.place), len(b.place)), cmp.Compare(a.place, b.place), cmp.Compare(a.written, b.written))
	})
}

// unknown is the first action that found no component, nor did any other with the same words.
func (t *tally) unknown() *fate {
	fates := t.sorted()
	for _, f := range fates {
		if !f.found && !slices.ContainsFunc(fates, func(o *fate) bool { return o.found && o.target == f.target && o.method == f.method && f.misfit == "" }) {
			return f
		}
	}
	return nil
}

// review turns a search whose script names what the program lacks into bad input, and warns of actions that never took place.
func (s *session) review(ctx context.Context, p engine.Program, o engine.Options, result *verdict.Result) error {
	exhaustive := result.Verdict == verdict.Verified
	if result.Verdict == verdict.Violated && s.unknown() != nil {
		exhaustive = s.lookFurther(ctx, p, o)
	}
	if f := s.unknown(); f != nil && exhaustive {
		return &verdict.InputError{Text: s.complaint(f)}
	}
	if result.Windows = s.windows; result.Verdict == verdict.Violated {
		return nil
	}
	if exhaustive && len(s.fates) == 0 && (s.Explore > 0 || slices.ContainsFunc(slices.Concat(s.steps...), hasTarget)) {
		return &verdict.InputError{Text: "the program opened no window, so the user could do nothing.\nCheck a main method that shows one."}
	}
	if s.Explore > 0 {
		actions := fmt.Sprint(s.Explore, " action", strings.Repeat("s", min(s.Explore-1, 1)))
		result.Assumptions = append(result.Assumptions, fmt.Sprintf(`The user took at most %s, typed only "", "1" and "text", and clicked only in the middle of things.`, actions))
		return nil
	}
	var skipped []string
	for _, f := range s.sorted() {
		if !f.done && len(skipped) < mostSkipped {
			skipped = append(skipped, fmt.Sprintf("%s: %s (%s)", f.place, f.written, cmp.Or(f.obstacle, "not there")))
		}
	}
	if skipped != nil {
		result.Sections = append(result.Sections, verdict.Section{Title: "Actions that were always skipped", Text: strings.Join(skipped, "\n")})
	}
	return nil
}

// lookFurther searches past the violations until every action has found a component, and reports whether it saw every execution.
func (s *session) lookFurther(ctx context.Context, p engine.Program, o engine.Options) bool {
	ctx, s.settled = context.WithCancel(ctx)
	defer s.settled()
	o.Unchecked, o.Races, o.All = []verdict.Kind{verdict.Deadlock, verdict.Exception}, false, false
	o.Extensions, o.Claims, o.Prober, o.Review, o.Notices, o.Progress = nil, nil, nil, nil, nil, nil
	o.Search, o.Began, o.TimeLimit = "auto", time.Now(), lookingTime
	result, err := engine.Check(ctx, p, o)
	return err == nil && result.Verdict == verdict.Verified
}

func (t *tally) complaint(f *fate) string {
	if f.misfit != "" {
		return text.Escape(f.place + ": " + f.misfit)
	}
	names := slices.Sorted(maps.Keys(t.names))
	message := f.place + ": the program has no component " + f.target
	if near := text.Nearest(f.target, names); near != "" {
		message += "; did you mean " + near + "?"
	} else {
		message += "."
	}
	for i, name := range names {
		names[i] = text.Clip(name, 40)
	}
	if len(names) > mostNames {
		names = append(names[:mostNames], fmt.Sprintf("and %d more", len(names)-mostNames))
	}
	return text.Escape(message) + "\nIt has " + text.Escape(cmp.Or(strings.Join(names, ", "), "none with a name")) + "."
}
