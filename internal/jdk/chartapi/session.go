package chartapi

import (
	"io"
	"sync"

	"github.com/sojourner-mc/sojourner/internal/eventscript"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Settings say which events a chart meets, and what it must satisfy. A counterexample saves them.
type Settings struct {
	Script      *Source `json:"script,omitempty"`
	Constraints *Source `json:"constraints,omitempty"`
	// Never and Always concern each run, and Required and Forbidden all of them together.
	Never       []Named `json:"never,omitempty"`
	Always      []Named `json:"always,omitempty"`
	Required    []Named `json:"required,omitempty"`
	Forbidden   []Named `json:"forbidden,omitempty"`
	NoUnhandled bool    `json:"noUnhandled,omitempty"`
	NoActive    bool    `json:"noActive,omitempty"`
	MaxSteps    *int    `json:"maxSteps,omitempty"`
	// The policy for sent events. PriorityBase is "", "local", "top" or "total".
	WholeQueues    bool   `json:"wholeQueues,omitempty"`
	OwnQueueOnly   bool   `json:"ownQueueOnly,omitempty"`
	NoSelfPriority bool   `json:"noSelfPriority,omitempty"`
	PriorityBase   string `json:"priorityBase,omitempty"`

	ListsCoverage bool `json:"listsCoverage,omitempty"`
	Logs          bool `json:"logs,omitempty"`
	ShowsTree     bool `json:"showsTree,omitempty"`
}

// Source is a script's file and text.
type Source struct {
	File string `json:"file"`
	Text []byte `json:"text"`
}

// Named is the name of a state, and the flag or key that gave it.
type Named struct {
	State string `json:"state"`
	By    string `json:"by"`
}

// Session is shared by the machines of one command.
type Session struct {
	Settings
	// Record, if set, is given each event of a simulation, as a line of a script.
	Record io.Writer

	script, constraints *eventscript.Script

	mutex  sync.Mutex
	charts []*chart
}

// NewSession parses the scripts. Its error is a *verdict.InputError.
func NewSession(settings Settings) (s *Session, err error) {
	s = &Session{Settings: settings}
	if s.script, err = settings.Script.parse(); err == nil {
		s.constraints, err = settings.Constraints.parse()
	}
	if err != nil {
		return nil, &verdict.InputError{Text: err.Error()}
	}
	return s, nil
}

func (s *Source) parse() (*eventscript.Script, error) {
	if s == nil {
		return nil, nil
	}
	return eventscript.Parse(s.File, string(s.Text))
}

// Fit readies a machine to run a chart under the session's settings.
func (s *Session) Fit(m *vm.Machine) { attachmentOf(m).session = s }

// Outline is a chart, and what the runs so far have done in it.
type Outline struct {
	// States begin with the outermost, and each comes before its substates.
	States      []StateOutline
	Transitions []Transition
}

// StateOutline is a state. Its Parent is an index, or -1.
type StateOutline struct {
	Name    string
	Parent  int
	Initial bool
	// Events names its triggers.
	Events []string
	// Visits counts its entries on the machine that made the most.
	Visits int
}

// Transition is one that the bytecode names, or that a run took. For one that Ends, To is the last state to end.
type Transition struct {
	From, Event, To string
	Ends, Taken     bool
}

// String is how a trace tells of the transition.
func (t Transition) String() string {
	if t.Ends {
		return t.Event + ": " + t.From + Arrow + "end of " + t.To
	}
	return t.Event + ": " + t.From + Arrow + t.To
}

// Outline sums up the machines, which must have stopped. It has no states if no chart was built.
func (s *Session) Outline() *Outline {
	o := &Outline{}
	states, transitions := map[string]int{}, map[Transition]int{}
	for _, chart := range s.charts {
		for _, state := range chart.states {
			if _, known := states[state.name]; !known {
				states[state.name] = len(o.States)
				o.States = append(o.States, state.outline(states))
			}
			visits := &o.States[states[state.name]].Visits
			*visits = max(*visits, state.visits)
		}
		for _, edge := range chart.edges {
			t := chart.transition(edge)
			if _, known := transitions[t]; !known {
				transitions[t] = len(o.Transitions)
				o.Transitions = append(o.Transitions, t)
			}
			if chart.taken[edge] {
				o.Transitions[transitions[t]].Taken = true
			}
		}
	}
	return o
}
