package contract

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2/lexer"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/text"
)

// condition is compiled code that falls through if it holds, and otherwise jumps to the emitter's label.
type condition struct {
	text string
	// loose is set if the text has a || outside any parentheses.
	loose bool
	emit  func(*emitter)
	needs
}

// needs is what a condition draws on.
type needs struct {
	terms []*term
	olds  []*old
	// calls is set if it may run the program's code.
	calls, usesThis bool
}

// compiler compiles one clause. It panics with a *mistake.
type compiler struct {
	*hierarchy
	kind     *kind
	declared declaration
	// method is the one that will hold the code, and nil for an invariant.
	method *cf.Member
	// names are those of the parameters, or nil if they are unknown.
	names    []string
	borrowed bool
	source   string
	// onEntry is set inside old().
	onEntry bool
	needs
}

// compile compiles each clause of a declaration's annotation.
func (h *hierarchy) compile(k *kind, declared declaration, method *cf.Member) (all []*condition, err error) {
	for _, clause := range k.clauses(declared) {
		c := &compiler{hierarchy: h, kind: k, declared: declared, method: method, source: clause}
		if method != nil {
			if c.names = parameterNames(declared); c.names == nil && declared.class.Code(declared.method) == nil {
				c.names, c.borrowed = h.borrowedNames(method), true
			}
		}
		tree, found := parse(clause)
		if found == nil && (c.names != nil || method == nil || method.Access&(cf.AccAbstract|cf.AccNative) == 0) {
			all = append(all, nil)
			all[len(all)-1], found = c.clause(tree)
		}
		if found != nil {
			return nil, c.explain(found)
		}
	}
	return all, nil
}

func (c *compiler) clause(tree *disjunction) (compiled *condition, found *mistake) {
	defer func() {
		if value := recover(); value != nil {
			if found, _ = value.(*mistake); found == nil {
				panic(value)
			}
		}
	}()
	compiled = c.disjunction(tree)
	compiled.needs = c.needs
	return compiled, nil
}

func (c *compiler) refuse(at lexer.Position, cure, format string, args ...any) {
	panic(&mistake{at.Offset, fmt.Sprintf(format, args...), cure})
}

func (c *compiler) between(from, to lexer.Position) string {
	return strings.TrimSpace(c.source[from.Offset:to.Offset])
}

func (c *compiler) textOf(s *sum) string { return c.between(s.Pos, s.EndPos) }

func suggestion(name string, candidates []string) string {
	if near := text.Nearest(name, candidates); near != "" && near != name {
		return "Did you mean " + near + "?"
	}
	return ""
}

// explain says where a mistake is. Class files have no lines for annotations, so it gives the method's first.
func (c *compiler) explain(m *mistake) error {
	const shownBefore, shownAfter = 50, 25
	class, method := c.declared.class, c.declared.method
	subject, file := shortName(class.Name), class.SourceFile()
	if method != nil {
		subject += "." + strings.Replace(method.Name, "<init>", "new", 1)
		if line := class.Line(class.Code(method), 0); line > 0 {
			file += fmt.Sprint(":", line)
		}
	}
	if file != "" {
		subject += " (" + file + ")"
	}
	before := []rune(text.Escape(c.source[:m.offset]))
	if len(before) > shownBefore {
		before = slices.Concat([]rune("..."), before[len(before)-shownBefore:])
	}
	head := fmt.Sprintf("@%s of %s, column %d: %s.", c.kind.annotation, subject, utf8.RuneCountInString(c.source[:m.offset])+1, m.cause)
	return errors.New(text.Escape(head) + "\n    " + string(before) + text.Clip(text.Escape(c.source[m.offset:]), shownAfter) +
		"\n    " + strings.Repeat(" ", len(before)) + "^\n" + text.Escape(cmp.Or(m.cure, "See docs/contracts.md.")))
}

func shortName(internalName string) string { return path.Base(internalName) }

func (c *compiler) disjunction(d *disjunction) *condition {
	var ways []*condition
	for _, way := range d.Ways {
		var tests []*condition
		for _, t := range way.Tests {
			tests = append(tests, c.test(t))
		}
		ways = append(ways, allOf(tests, " && "))
	}
	return anyOf(ways, " || ")
}

// appendJoined adds the clauses of one annotation, if it has any, as one condition.
func appendJoined(all, clauses []*condition) []*condition {
	if len(clauses) == 0 {
		return all
	}
	return append(all, allOf(clauses, " && "))
}

func join(parts []*condition, separator string, encloses bool) *condition {
	joined := &condition{loose: len(parts) == 1 && parts[0].loose}
	texts := make([]string, len(parts))
	for i, part := range parts {
		if texts[i] = part.text; encloses && part.loose && len(parts) > 1 {
			texts[i] = "(" + part.text + ")"
		}
		joined.terms, joined.olds = append(joined.terms, part.terms...), append(joined.olds, part.olds...)
		joined.calls = joined.calls || part.calls
	}
	joined.text = strings.Join(texts, separator)
	return joined
}

func allOf(parts []*condition, separator string) *condition {
	all := join(parts, separator, true)
	all.emit = func(e *emitter) {
		for _, part := range parts {
			part.emit(e)
		}
	}
	return all
}

func anyOf(parts []*condition, separator string) *condition {
	either := join(parts, separator, false)
	either.loose = either.loose || len(parts) > 1
	either.emit = func(e *emitter) {
		holds := e.Label()
		for _, part := range parts[:len(parts)-1] {
			e.attempt(func() {
				part.emit(e)
				e.Jump(cf.Goto, holds)
			})
		}
		parts[len(parts)-1].emit(e)
		e.Bind(holds)
	}
	return either
}
