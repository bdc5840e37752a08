package chartapi

import (
	"testing"

	"github.com/sojourner-mc/sojourner/internal/vm"
)

func TestPoliciesPickAmongSentEvents(t *testing.T) {
	root := &state{}
	left, right := &state{id: 1, parent: root}, &state{id: 2, parent: root}
	at := func(name string, priority int) sent { return sent{&event{name: name}, priority} }
	queues := vm.NewShadow(nil, sumOfQueue)
	queues.Entries()[root.id] = &queue{[]sent{at("all", 7)}}
	queues.Entries()[left.id] = &queue{[]sent{at("low", 5), at("late", 1)}}
	queues.Entries()[right.id] = &queue{[]sent{at("own", 7)}}
	for _, c := range []struct {
		Settings
		want string
	}{
		{Settings{}, "low own "},
		{Settings{WholeQueues: true}, "low late all own "},
		{Settings{WholeQueues: true, OwnQueueOnly: true}, "low late own "},
		{Settings{PriorityBase: "local"}, "all own "},
		{Settings{PriorityBase: "top"}, "all own "},
		{Settings{PriorityBase: "top", OwnQueueOnly: true}, "own "},
		{Settings{PriorityBase: "total"}, "all "},
	} {
		r, got := &run{Session: &Session{Settings: c.Settings}, queues: queues}, ""
		for _, o := range r.pending([]*state{left, right}) {
			got += o.name + " "
		}
		if got != c.want {
			t.Errorf("%+v offers %q, want %q", c.Settings, got, c.want)
		}
	}
}
