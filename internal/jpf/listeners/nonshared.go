package listeners

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
)

// userTag records, on an object, the turn at which a thread first used it.
const userTag = "user %d: thread %d"

// NonSharedChecker lets an instance of a @NonShared class be handed on, but not back while a later user lives.
func NonSharedChecker(c *config.Config) ext.Extension {
	throws := c.Bool("nonshared.throw_on_cycle", false)
	return func() ext.Listener {
		files, cycles := classFiles{}, tally{}
		use := func(e *ext.Event) {
			object := e.Object()
			if !object.Exists() || e.Kind() != "call" && !strings.HasSuffix(e.Op(), "field") {
				return
			}
			class := files.class(e, object.Type())
			if class == nil || class.Annotation(class.Attributes, "Lgov/nasa/jpf/annotation/NonShared;") == nil {
				return
			}
			live, users, self := e.Threads(), usersOf(object), e.Thread()
			turn := slices.Index(users, self.Number)
			if turn < 0 {
				object.TagObject(fmt.Sprintf(userTag, len(users), self.Number))
			} else if i := slices.IndexFunc(live, func(t ext.Thread) bool { return slices.Contains(users[turn+1:], t.Number) }); i >= 0 {
				message := fmt.Sprintf("NonShared object: %s accessed in live thread cycle: %s,%s,%[2]s", object.Type(), self.Name, live[i].Name)
				if throws {
					e.Throw("java.lang.AssertionError", message)
				}
				cycles.add(e, message+" at "+frameText(e.Place()))
			}
		}
		return ext.Listener{Name: fullName("NonSharedChecker"), Call: use, Instruction: use, Finish: func(r *ext.Report) {
			if len(cycles) > 0 {
				r.Add("NonSharedChecker warnings", cycles.top(LogLines))
			}
		}}
	}
}

// usersOf lists the threads that have used an object, the first first.
func usersOf(object ext.Value) []int {
	turns := map[int]int{}
	for _, tag := range object.Tags() {
		var turn, thread int
		if _, err := fmt.Sscanf(tag, userTag, &turn, &thread); err == nil {
			turns[turn] = thread
		}
	}
	users := make([]int, len(turns))
	for turn := range users {
		users[turn] = turns[turn]
	}
	return users
}
