package envgen

import (
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/envgen/effects"
	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
	"github.com/sojourner-mc/sojourner/internal/text"
)

// callDepths are how far calls are followed. Each is tried if the one before gives too long a stub.
var callDepths = [...]int{8, 3, 1, 0}

func (s *stubber) isAnalysed(class *cf.Class) bool {
	return (s.Kind == Must || s.Kind == May) && s.role(class.Name) == effects.Stubbed
}

func (s *stubber) analyse(m javasrc.Member, depth int) *effects.Method {
	found, known := s.analyses[analysis{m.Member, depth}]
	if !known {
		found = s.world.Analyze(m, depth)
		s.analyses[analysis{m.Member, depth}] = found
	}
	return found
}

func (f *stubFile) writeMethod(m javasrc.Member) {
	names, body := m.ParameterNames(), f.bodies[m.Member]
	hidden := len(names) - len(m.Signature().Params)
	if body != nil {
		for i, param := range body.Parameters() {
			names[hidden+i] = param.Name
		}
	}
	if hidden == 1 && javasrc.IsInner(m.Class) {
		names[0] = f.Name(javasrc.Nesting(m.Class).Outer) + ".this"
	}
	abstract := m.Is(cf.AccAbstract) && !isEnum(m.Class) && body == nil
	header := f.methodHeader(m, names[max(hidden, 0):], abstract)
	stub := &effects.Stub{File: f.File, Parameters: names, KeepsMay: f.Kind == May, Need: f.need, Any: f.any,
		Needs: func(field javasrc.Member) bool { return f.members[field.Member] }}
	switch {
	case abstract:
		f.lines.Add(header, ";")
	case body != nil:
		block, start := f.specifiedJava(body, body.Block()), javasrc.Lines{}
		if m.Name == javasrc.Constructor && !slices.Contains(body.Body.Words[:min(len(body.Body.Words), 1)], "super") && !strings.Contains(block, "this(") {
			f.chain(m, stub, &start)
		}
		if !start.IsEmpty() {
			block = "{\n    " + strings.TrimSpace(start.String()) + block[1:]
		}
		f.lines.Add(header, " ", block)
	default:
		f.lines.Open(header)
		if m.Name == javasrc.Constructor {
			f.chain(m, stub, &f.lines)
		}
		f.writeBody(m, stub)
		f.lines.Close()
	}
}

func (f *stubFile) methodHeader(m javasrc.Member, names []string, abstract bool) string {
	if m.Name == "<clinit>" {
		return "static"
	}
	s := m.Signature()
	header := modifiers(m.Access &^ (cf.AccAbstract | cf.AccBridge))
	if abstract && !isInterface(m.Class) {
		header += "abstract "
	} else if !abstract && isInterface(m.Class) && isVirtual(m) {
		header += "default "
	}
	if s.Variables != nil {
		header += f.Variables(s.Variables) + " "
	}
	if m.Name == javasrc.Constructor {
		header += cf.Text(javasrc.Nesting(m.Class).Name)
	} else {
		header += f.Generic(s.Types[0]) + " " + cf.Text(m.Name)
	}
	params := make([]string, min(len(s.Params), len(names)))
	for i := range params {
		of := f.Generic(s.Params[i])
		if element, isArray := strings.CutSuffix(of, "[]"); isArray && m.Is(cf.AccVarargs) && i == len(params)-1 {
			of = element + "..."
		}
		params[i] = of + " " + names[i]
	}
	if header += "(" + strings.Join(params, ", ") + ")"; s.Throws != nil {
		header += " throws " + f.Generics(s.Throws, ", ")
	}
	return header
}

// chain calls the constructor that the real one calls first, with the same arguments where they are known.
func (f *stubFile) chain(m javasrc.Member, stub *effects.Stub, into *javasrc.Lines) {
	var target javasrc.Member
	var args, guessed []string
	if !f.isAnalysed(m.Class) && !hasSuperclass(m.Class) {
		return
	} else if analysis := f.analyse(m, 0); analysis != nil {
		target, args, guessed = analysis.Chained(stub)
	}
	if target.Class == nil || target.Is(cf.AccSynthetic) {
		target, args = f.anyConstructor(m.Class.Super)
	}
	word := "this"
	if target.Class != m.Class {
		word = "super"
	}
	if target.Class == nil || word == "super" && !hasSuperclass(m.Class) {
		return
	}
	if f.need(target); javasrc.IsInner(target.Class) && len(args) > 0 {
		args = args[1:]
	}
	for i, param := range target.Signature().Params {
		if of, isVariable := target.VariableIn(m.Class, param); isVariable && i < len(args) {
			args[i] = "(" + f.Generic(of) + ") (" + f.Name(javasrc.Object) + ") (" + args[i] + ")"
		}
	}
	if word == "this" || len(args) > 0 {
		into.Add(word, "(", strings.Join(args, ", "), ");")
	}
	if guessed != nil {
		into.Add(f.Assume("The stub of " + m.String() + " makes up arguments for " + target.String() + "."))
	}
}

func (f *stubFile) anyConstructor(class string) (simplest javasrc.Member, args []string) {
	for _, m := range f.Inherited(class) {
		if m.Name == javasrc.Constructor && (m.Is(cf.AccProtected) || javasrc.Permits(m.Access, class, f.Package)) && (simplest.Class == nil || arity(m) < arity(simplest)) {
			simplest = m
		}
	}
	if simplest.Class != nil {
		params, _ := simplest.Types()
		for _, param := range params {
			args = append(args, "("+f.Type(param)+") ("+f.any(param, nil)+")")
		}
	}
	return simplest, args
}

func (f *stubFile) writeBody(m javasrc.Member, stub *effects.Stub) {
	_, result := m.Types()
	body := &effects.Body{Returns: true}
	switch {
	case !f.members[m.Member] && f.Kind != Empty:
		body.Result, body.Unknown = javasrc.Zero(result), []string{"its own code, which the unit does not call"}
	case f.isAnalysed(m.Class):
		body = f.effectsOf(m, stub)
	case f.Kind == Universal && f.role(m.Class.Name) == effects.Stubbed:
		f.throwDeclared(m, body)
		if result != "V" && result != "Z" {
			body.Guessed = []string{"its result"}
		}
	case result != "V":
		body.Result = javasrc.Zero(result)
	}
	f.confess(m, "leaves out what may happen", body.May, true)
	f.confess(m, "cannot follow", body.Unknown, f.members[m.Member])
	f.confess(m, "tries only a few values for", body.Guessed, false)
	if f.omissions += len(body.May); result == "V" || !body.Returns {
		f.lines.Include(&body.Lines)
		return
	}
	if body.Result == "" {
		body.Result = f.any(result, nil)
	}
	if generic := m.Signature().Types[0]; !generic.IsPlain() && javasrc.IsReference(result) && body.Result != "null" {
		body.Result = "(" + f.Generic(generic) + ") (" + f.Name(javasrc.Object) + ") (" + body.Result + ")"
	}
	f.lines.Include(&body.Lines)
	f.lines.Add("return ", body.Result, ";")
}

func (f *stubFile) effectsOf(m javasrc.Member, stub *effects.Stub) *effects.Body {
	body := &effects.Body{Returns: true}
	if m.Is(cf.AccNative | cf.AccAbstract) {
		if _, result := m.Types(); result != "V" && result != "Z" {
			body.Guessed = []string{"its result"}
		}
		if slices.ContainsFunc(m.Signature().Params, func(t javasrc.Type) bool { return f.has(javasrc.ClassOf(t.Erased)) }) {
			body.Unknown = []string{"what native code does to its arguments"}
		}
		if stub.KeepsMay {
			f.throwDeclared(m, body)
		}
		return body
	}
	for _, depth := range callDepths {
		if analysis := f.analyse(m, depth); analysis != nil {
			if written := analysis.Write(stub); written != nil {
				return written
			}
		}
	}
	body.Unknown = []string{"its own code, which is too intricate"}
	return body
}

func (f *stubFile) throwDeclared(m javasrc.Member, into *effects.Body) {
	for _, thrown := range m.Signature().Throws {
		if thrown.IsPlain() && f.IsChecked(javasrc.ClassOf(thrown.Erased)) {
			if made := f.fresh(thrown.Erased, 1); made != "" {
				into.Open("if (", f.Verify("randomBool"), ")")
				into.Add("throw ", made, ";")
				into.Close()
			}
		}
	}
}

// confess makes what a stub lacks an assumption of each check that runs it.
func (f *stubFile) confess(m javasrc.Member, lack string, details []string, tell bool) {
	if len(details) == 0 {
		return
	}
	sentence := "The stub of " + m.String() + " " + lack + ": " + text.Clip(strings.Join(details, "; ")+".", 200)
	if f.lines.Add(f.Assume(sentence)); tell {
		f.notes = append(f.notes, sentence)
	}
}
