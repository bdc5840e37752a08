package sequence

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/sojourner-mc/sojourner/internal/text"
)

// plainName matches what Mermaid takes for a participant's own id, but for its keywords.
var plainName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Za-z][A-Za-z0-9]*$`) })

const keywords = " accdescr acctitle activate actor alt and as autonumber box break create critical deactivate destroy details else end " +
	"left link links loop note of off opt option over par participant properties rect right sequencediagram title "

// inert writes as an entity code whatever Mermaid could take for syntax, markup or mathematics.
func inert(words string) string {
	var safe strings.Builder
	for _, r := range text.Escape(words) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" _.,-()[]", r) {
			safe.WriteRune(r)
		} else {
			fmt.Fprintf(&safe, "#%d;", r)
		}
	}
	return cmp.Or(strings.TrimSpace(safe.String()), "#32;")
}

// parties lists the diagram's columns: the threads that call from outside, and then the participants.
func (d *diagram) parties(messages []*message) []party {
	var threads, participants []party
	for _, b := range d.bindings {
		participants = append(participants, party{name: b.participant})
	}
	for _, m := range messages {
		for _, p := range []party{m.from, m.to} {
			if p.thread && !slices.Contains(threads, p) {
				threads = append(threads, p)
			} else if !p.thread && !slices.Contains(participants, p) {
				participants = append(participants, p)
			}
		}
	}
	if threads == nil && participants == nil {
		return []party{{d.owner, true}}
	}
	return append(threads, participants...)
}

func (d *diagram) mermaid() string {
	messages, ending := d.contents()
	parties, ids := d.parties(messages), map[party]string{}
	lines := []string{"sequenceDiagram"}
	for i, p := range parties {
		role := "participant"
		if p.thread {
			role = "actor"
		}
		namesake := p.thread && slices.Contains(parties, party{name: p.name})
		if ids[p] = p.name; plainName().MatchString(p.name) && !strings.Contains(keywords, " "+strings.ToLower(p.name)+" ") && !namesake {
			lines = append(lines, role+" "+p.name)
		} else {
			ids[p] = fmt.Sprint("p_", i+1)
			lines = append(lines, role+" "+ids[p]+" as "+inert(p.name))
		}
	}
	several := slices.ContainsFunc(messages, func(m *message) bool { return m.thread != d.owner })
	for _, m := range messages {
		label := m.text
		if m.kind == calls {
			label += "()"
		}
		if several && !m.from.thread && !m.to.thread {
			label += " [" + m.thread + "]"
		}
		if m.kind == notes {
			lines = append(lines, "Note over "+ids[m.to]+": "+inert(label))
		} else {
			lines = append(lines, ids[m.from]+[...]string{calls: "->>", replies: "-->>", throws: "--x"}[m.kind]+ids[m.to]+": "+inert(label))
		}
	}
	if ending != "" {
		span := slices.Compact([]string{ids[parties[0]], ids[parties[len(parties)-1]]})
		lines = append(lines, "Note over "+strings.Join(span, ",")+": "+inert(ending))
	}
	return strings.Join(lines, "\n    ") + "\n"
}

// seq writes the calls as a tree, for the "Sequence" editor.
func (d *diagram) seq() string {
	messages, _ := d.contents()
	word := func(s string) string {
		if s != "" && !strings.ContainsFunc(s, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '$' }) {
			return s
		}
		return "'" + cmp.Or(strings.ReplaceAll(text.Escape(s), "'", `\u0027`), " ") + "'"
	}
	var tree strings.Builder
	var write func(within *message, indent string)
	write = func(within *message, indent string) {
		for _, m := range messages {
			if m.kind == calls && m.within == within {
				fmt.Fprintf(&tree, "%s%s.%s -> %s {\n", indent, word(m.to.name), word(m.text), word(m.result))
				write(m, indent+"  ")
				tree.WriteString(indent + "}\n")
			}
		}
	}
	write(nil, "")
	return tree.String()
}
