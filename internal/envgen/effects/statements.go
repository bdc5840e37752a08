package effects

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
)

// Stub is the place in which a method's effects are written.
type Stub struct {
	File *javasrc.File
	// Parameters has the source of each parameter in the descriptor.
	Parameters []string
	KeepsMay   bool
	// Needs reports whether a field of a stub is read anywhere, and Need asks for a member.
	Needs func(javasrc.Member) bool
	Need  func(javasrc.Member)
	// Any writes a choice among the values of a type, with the numbers near the hints among them.
	Any func(of string, hints []int64) string
}

// Body is the statements of a stub, less the call of another constructor.
type Body struct {
	javasrc.Lines
	// Result is the value to return, if Returns is set and the analysis found one.
	Result  string
	Returns bool
	// May and Unknown describe the effects that are left out, and Guessed the values that are chosen.
	May, Unknown, Guessed []string
}

// maxTerms keeps a stub short enough to read.
const maxTerms = 2000

type writer struct {
	*slice
	Body
	names javasrc.Names
	named map[*step]string
	// open is the scopes, and guard the condition of the if, that the next line is in.
	open  []*scope
	guard *condition
	// inPlace writes a step's expression instead of its variable.
	inPlace bool
	terms   int
	// at is the step being written, or nil for the result, and readers has the steps that name each variable.
	at      *step
	readers map[*step][]*step
	// merged are the steps that are written inside the next.
	merged map[*step]bool
}

func (m *Method) writer(stub *Stub) *writer {
	w := &writer{slice: m.slice(stub), names: javasrc.Names{}, named: map[*step]string{}, guard: always, readers: map[*step][]*step{}}
	for _, name := range stub.Parameters {
		w.names[name] = true
	}
	return w
}

// Chained gives the constructor that a constructor calls first, the arguments, and what is guessed in them. It may be none.
func (m *Method) Chained(stub *Stub) (target javasrc.Member, args, guessed []string) {
	if m.chained == nil || m.chained.member.Class == nil {
		return target, nil, nil
	}
	w := m.writer(stub)
	w.inPlace = true
	params, _ := m.chained.member.Types()
	args = w.arguments(m.chained.args, params)
	if w.terms > maxTerms {
		return target, nil, nil
	}
	return m.chained.member, args, w.Guessed
}

// Write gives the body of a method's stub, or nil if it would be too long.
func (m *Method) Write(stub *Stub) *Body {
	draft := m.writer(stub)
	steps := slices.DeleteFunc(slices.Clone(m.steps), func(t *step) bool { return !draft.kept[t] })
	if draft.write(steps) == nil {
		return nil
	}
	w := m.writer(stub)
	w.merged = map[*step]bool{}
	for i, t := range steps {
		w.merged[t] = draft.canMerge(t, append(steps, nil)[i+1])
	}
	return w.write(slices.DeleteFunc(steps, func(t *step) bool { return w.merged[t] }))
}

// canMerge reports whether a step needs no variable, because only the next one reads it, once and for certain.
func (w *writer) canMerge(t, next *step) bool {
	user := &step{when: always, args: []*value{w.result}}
	if next != nil {
		user = next
	}
	if t.member.Class != nil && !t.member.Signature().Types[0].IsPlain() {
		return false // its variable erases it
	}
	return slices.Equal(w.readers[t], []*step{next}) && t.when == user.when && slices.Equal(t.scopes, user.scopes) && t.catches == nil && user.catches == nil &&
		(t.kind == read || t.kind != variable && slices.Contains(user.args, t.result))
}

func (w *writer) write(steps []*step) *Body {
	m := w.Method
	for _, t := range steps {
		if w.used[t] {
			w.named[t] = w.names.Fresh(nameOf(t))
		}
		if w.used[t] && isDeclaredFirst(t) {
			w.Add(w.File.Type(t.result.of), " ", w.named[t], " = ", javasrc.Zero(t.result.of), ";")
		}
	}
	w.Returns = true
	for _, t := range steps {
		if t.kind != variable && w.Returns {
			w.statement(t)
		}
	}
	w.enter(nil)
	w.under(always)
	w.at = nil
	if _, result := m.member.Types(); m.result != nil && w.Returns {
		w.Result = bare(w.as(m.result, result))
	}
	if w.May, w.Unknown = w.omissions(); w.terms > maxTerms || m.work < 0 {
		return nil
	}
	for _, notes := range []*[]string{&w.May, &w.Unknown, &w.Guessed} {
		*notes = slices.Compact(slices.Sorted(slices.Values(*notes)))
	}
	return &w.Body
}

// isDeclaredFirst reports whether a step's variable may be used outside the block that sets it.
func isDeclaredFirst(t *step) bool {
	return t.kind == variable || t.when != always || t.catches != nil || slices.ContainsFunc(t.scopes, (*scope).shows)
}

func (s *scope) shows() bool { return s.again != nil || s.lock != nil }

func nameOf(t *step) string {
	switch {
	case t.kind == read:
		return t.member.Identifier()
	case t.kind == guess && t.result.of == "Z":
		return "choice"
	case t.kind != guess && t.note != "":
		return t.note
	case javasrc.IsReference(t.result.of):
		return javasrc.Simple(t.result.of)
	}
	return "value"
}

// under puts the next lines in an if.
func (w *writer) under(guard *condition) {
	switch {
	case guard == w.guard:
		return
	case guard != always && w.guard != always && guard == w.not(w.guard):
		w.Next("else")
	default:
		if w.guard != always {
			w.Close()
		}
		if guard != always {
			w.Open("if (", bare(w.condition(guard)), ")")
		}
	}
	w.guard = guard
}

// enter closes and opens blocks until just the given scopes are open.
func (w *writer) enter(scopes []*scope) {
	for len(w.open) > len(scopes) || !slices.Equal(w.open, scopes[:len(w.open)]) {
		w.under(always)
		last := w.open[len(w.open)-1]
		if w.open = w.open[:len(w.open)-1]; last.again != nil {
			w.Close(" while (", w.value(last.again), ");")
		} else if w.Close(); last.when != always {
			w.Close()
		}
	}
	for _, next := range scopes[len(w.open):] {
		w.under(always)
		if w.open = append(w.open, next); next.again != nil {
			w.Open("do")
			w.Add(w.value(next.again), " = false;")
			continue
		} else if next.when != always {
			w.Open("if (", bare(w.condition(next.when)), ")")
		}
		w.Open("synchronized (", bare(w.value(next.lock)), ")")
	}
}

func (w *writer) statement(t *step) {
	w.at = &step{} // what a guard reads is never merged
	w.enter(slices.DeleteFunc(slices.Clone(t.scopes), func(s *scope) bool { return !s.shows() }))
	guard := t.when
	for _, s := range w.open {
		if s.lock != nil {
			guard = w.given(guard, s.when)
		}
	}
	w.under(guard)
	w.at = t
	text := w.expression(t)
	switch {
	case t.kind == throw && guard == always && len(w.open) == 0 && w.member.Name != "<clinit>":
		w.Returns = false
	case t.kind == throw && (guard == always || w.isFollowed(t)):
		text = "if (true) " + text // javac rejects what follows a plain throw
	case w.used[t] && isDeclaredFirst(t):
		text = w.named[t] + " = " + bare(text)
	case w.used[t]:
		text = w.File.Type(t.result.of) + " " + w.named[t] + " = " + bare(text)
	}
	if t.catches == nil {
		w.Add(text, ";")
		return
	}
	var classes []string
	for _, class := range w.world.Widest(t.catches) {
		classes = append(classes, w.File.Name(class))
	}
	w.Open("try")
	w.Add(text, ";")
	name := maps.Clone(w.names).Fresh("e")
	w.Next("catch (", strings.Join(classes, " | "), " ", name, ")")
	w.Add(w.value(t.caught), " = ", name, ";")
	w.Close()
}

// isFollowed reports whether the next step that is kept could share a block, or an if and its else, with a throw.
func (w *writer) isFollowed(t *step) bool {
	after := w.steps[slices.Index(w.steps, t)+1:]
	i := slices.IndexFunc(after, func(next *step) bool { return w.kept[next] && !w.merged[next] && next.kind != variable })
	return i >= 0 && (after[i].when == t.when || after[i].when == w.not(t.when))
}

// expression is a step's Java, without a variable or a semicolon.
func (w *writer) expression(t *step) string {
	if t.member.Class != nil {
		w.Need(t.member)
	}
	switch t.kind {
	case guess:
		if !w.world.Extends(javasrc.ClassOf(t.result.of), throwable) {
			w.Guessed = append(w.Guessed, cmp.Or(t.note, "what it cannot work out"))
		}
		return "(" + w.Any(t.result.of, t.hints) + ")"
	case compute:
		return w.value(t.args[0])
	case read:
		return w.selector(t)
	case write:
		return w.selector(t) + " = " + bare(w.as(t.args[len(t.args)-1], t.member.Descriptor))
	case assign:
		return w.value(t.args[0]) + " = " + bare(w.as(t.args[1], t.args[0].of))
	case store:
		element := t.args[0].of[1:]
		return w.value(operation(element, "[]", t.args[:2]...)) + " = " + bare(w.as(t.args[2], element))
	case throw:
		return "throw " + bare(w.value(t.args[0]))
	case variable:
		return javasrc.Zero(t.result.of)
	}
	params, _ := t.member.Types()
	args := "(" + strings.Join(w.arguments(t.args[len(t.args)-len(params):], params), ", ") + ")"
	if t.kind == create {
		return "new " + w.File.Name(t.owner) + args
	}
	return w.selector(t) + args
}

// selector names a step's member. The cast gets past a hiding field, and erases a generic class's members.
func (w *writer) selector(t *step) string {
	name, owner := "."+t.member.Identifier(), javasrc.TypeOf(t.owner)
	if t.member.Is(cf.AccStatic) {
		return w.File.Name(t.owner) + name
	}
	object := t.args[0]
	hidden := !t.member.IsMethod() && slices.ContainsFunc(w.world.Supertypes(javasrc.ClassOf(object.of)), func(c *cf.Class) bool {
		return c != t.member.Class && slices.ContainsFunc(c.Fields, func(f cf.Member) bool { return f.Name == t.member.Name })
	})
	if hidden || object.of == javasrc.NullType || w.world.IsGeneric(t.owner) && (object.of != owner || object.operator == this) {
		return w.cast(object, owner) + name
	}
	return w.as(object, owner) + name
}

// arguments have their parameters' very types, so that javac picks the same overload.
func (w *writer) arguments(args []*value, params []string) []string {
	texts := make([]string, len(args))
	for i, arg := range args {
		if texts[i] = bare(w.as(arg, params[i])); arg.of != params[i] && params[i] != "Z" && !arg.isWhole() && w.canName(params[i]) {
			texts[i] = bare(w.cast(arg, params[i]))
		}
	}
	return texts
}
