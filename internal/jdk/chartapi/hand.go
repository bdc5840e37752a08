package chartapi

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/eventscript"
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/text"
)

// maxUnasked ends a simulation that goes round by itself.
const maxUnasked = eventscript.MaxEvents

// hand is the user, who picks the events of a single execution.
type hand struct {
	*run
	in      *bufio.Scanner
	out     io.Writer
	unasked int
	// left is set if the user stopped while the chart could have gone on.
	left bool
}

func newHand(r *run) *hand {
	h := host.Of(r.m)
	return &hand{run: r, in: bufio.NewScanner(h.In), out: h.Out}
}

func (h *hand) say(line string) {
	_, _ = fmt.Fprintln(h.out, text.Escape(line)) // as for the program's own output, a closed stream is no error
}

// pick takes by itself a lone event that is not the user's to choose: a completion, a sent one, or the script's.
func (h *hand) pick(active []*state, offers []offer) (o offer, goesOn bool) {
	free := !slices.ContainsFunc(offers, func(o offer) bool { return o.name == completion || o.queue != nil || o.sections != nil })
	if free {
		offers = h.everyEvent(active)
	}
	switch {
	case !free && len(offers) == 1:
		if h.unasked++; h.unasked > maxUnasked {
			h.say(fmt.Sprintf("The chart has taken %d steps by itself, and is stopped.", maxUnasked))
			h.left = true
			return o, false
		}
		o = offers[0]
	case len(offers) == 0 && !slices.ContainsFunc(active, (*state).listens):
		h.say("Active: " + names(active, ", ") + ". No event is handled here.")
		return o, false
	default:
		if o, goesOn = h.ask(active, offers, free); !goesOn {
			h.left = true
			return o, false
		}
	}
	if h.Record != nil && o.name != completion && o.queue == nil {
		if _, err := fmt.Fprintln(h.Record, o.text); err != nil {
			refuse("cannot save the events: %v.\nGive --save a writable file.", err)
		}
	}
	return o, true
}

func (s *state) listens() bool {
	return s != nil && (slices.ContainsFunc(s.triggers, func(t *trigger) bool { return t.name != completion }) || s.parent.listens())
}

func (h *hand) ask(active []*state, offers []offer, free bool) (offer, bool) {
	h.unasked = 0
	h.say("")
	h.say("Active: " + names(active, ", "))
	for i, o := range offers {
		h.say(fmt.Sprintf("%4d  %s", i+1, o.text))
	}
	for {
		_, _ = io.WriteString(h.out, "event> ")
		if !h.in.Scan() {
			h.say("")
			return offer{}, false
		}
		line := strings.TrimSpace(strings.TrimPrefix(h.in.Text(), "\ufeff"))
		if (line == "quit" || line == "q") && !h.hasTrigger(line) {
			return offer{}, false
		} else if line == "" {
			continue
		}
		o, err := h.read(line, offers, free)
		if err == nil {
			return o, true
		}
		for part := range strings.SplitSeq(strings.TrimPrefix(err.Error(), ":1:1: "), "\n") {
			h.say(part)
		}
	}
}

func (h *hand) read(line string, offers []offer, free bool) (offer, error) {
	const usage = "give one event, by its number or as a script writes it, or quit"
	if n, err := strconv.Atoi(line); err == nil {
		if n < 1 || n > len(offers) {
			return offer{}, errors.New(usage)
		}
		return offers[n-1], nil
	}
	script, err := eventscript.Parse("", line)
	if err != nil {
		return offer{}, err
	}
	if len(script.Items) != 1 || len(script.Items[0].Events) != 1 {
		return offer{}, errors.New(usage)
	}
	e, err := h.bind(script.Items[0].Events[0])
	if err != nil {
		return offer{}, err
	}
	if i := slices.IndexFunc(offers, func(o offer) bool { return o.event == e }); i >= 0 {
		return offers[i], nil
	} else if !free || e.isPattern() {
		return offer{}, errors.New("give one of the events listed")
	}
	return offer{event: e}, nil
}
