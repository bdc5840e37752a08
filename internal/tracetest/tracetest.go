// Package tracetest builds small traces from text, for the tests of whatever reads them.
package tracetest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

// Parse reads one event a line, and panics on a mistake. A line is a thread, a kind, and any of these:
//
//	cart           an object, whose class is Cart; cart:shop.Cart gives another, and cells[2] an element
//	Cart.total     a member; those of java.* are the library's
//	@12            line 12 of Main.java, whose text is "line12();"
//	>main          the peer
//	<3,4           the causes
//	+library       also +volatile, +final, and +clinit for a place in a class initialiser
//	= any text     the value, last on the line
//
// An event's Call follows from its thread's calls and returns.
func Parse(failure, lines string) *trace.Trace {
	b := builder{Trace: &trace.Trace{Program: "Main", Failure: trace.Failure{Kind: failure}}, open: map[*trace.Thread][]int32{}}
	source := &trace.Source{File: "Main.java"}
	for line := 1; line < 100; line++ {
		source.Lines = append(source.Lines, fmt.Sprintf("    line%d();", line))
	}
	b.Sources = map[string]*trace.Source{"Main.java": source}
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		b.add(strings.TrimSpace(line))
	}
	return b.Trace
}

type builder struct {
	*trace.Trace
	open map[*trace.Thread][]int32
}

func (b *builder) add(line string) {
	line, value, _ := strings.Cut(line, " = ")
	words := strings.Fields(line)
	e := trace.Event{ID: int32(len(b.Events) + 1), Thread: b.thread(words[0]), Kind: trace.KindNamed(words[1]), Value: value}
	if e.Kind == 0 {
		panic("no such kind: " + line)
	}
	for _, word := range words[2:] {
		b.set(&e, word)
	}
	open := b.open[e.Thread]
	if len(open) > 0 {
		e.Call = open[len(open)-1]
	}
	switch e.Kind {
	case trace.Call:
		b.open[e.Thread] = append(open, e.ID)
	case trace.Return, trace.Unwind:
		e.Member, e.Object = b.Event(e.Call).Member, b.Event(e.Call).Object
		b.open[e.Thread] = open[:len(open)-1]
	}
	b.Events = append(b.Events, e)
}

func (b *builder) set(e *trace.Event, word string) {
	switch {
	case word == "+library":
		e.Library = true
	case word == "+volatile":
		e.Member.Volatile = true
	case word == "+final":
		e.Member.Final = true
	case word == "+clinit":
		e.Place.Method = "<clinit>"
	case word[0] == '@':
		line := number(word[1:])
		e.Place = intern(&b.Places, func(p *trace.Place) bool { return p.Line == line },
			trace.Place{ID: int32(len(b.Places) + 1), Class: "Main", Method: "run", File: "Main.java", Line: line})
	case word[0] == '>':
		e.Peer = b.thread(word[1:])
	case word[0] == '<':
		for id := range strings.SplitSeq(word[1:], ",") {
			e.Causes = append(e.Causes, int32(number(id)))
		}
	case strings.Contains(word, ".") && !strings.Contains(word, ":"):
		dot := strings.LastIndexByte(word, '.')
		e.Member = intern(&b.Members, func(m *trace.Member) bool { return m.Class+"."+m.Name == word },
			trace.Member{ID: int32(len(b.Members) + 1), Class: word[:dot], Name: word[dot+1:], Library: strings.HasPrefix(word, "java.")})
	default:
		b.setObject(e, word)
	}
}

func (b *builder) setObject(e *trace.Event, word string) {
	name, class, _ := strings.Cut(word, ":")
	if array, index, isElement := strings.Cut(name, "["); isElement {
		name, class, e.Index = array, "int[]", int32(number(strings.TrimSuffix(index, "]")))
	}
	if class == "" {
		class = strings.ToUpper(name[:1]) + name[1:]
	}
	e.Object = intern(&b.Objects, func(o *trace.Object) bool { return o.Name == name }, trace.Object{ID: int32(len(b.Objects) + 1), Class: class, Name: name})
}

func (b *builder) thread(name string) *trace.Thread {
	return intern(&b.Threads, func(t *trace.Thread) bool { return t.Name == name }, trace.Thread{ID: int32(len(b.Threads) + 1), Name: name})
}

func intern[T any](list *[]*T, is func(*T) bool, fresh T) *T {
	if i := slices.IndexFunc(*list, is); i >= 0 {
		return (*list)[i]
	}
	*list = append(*list, &fresh)
	return &fresh
}

func number(text string) int {
	n, err := strconv.Atoi(text)
	if err != nil {
		panic(err)
	}
	return n
}
