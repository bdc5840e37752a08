package coverage

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/classpath"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Program is the coverage of some classes.
type Program struct {
	Classes []*Class
	// claims holds the methods of each requirement.
	claims map[string][]*Method
}

// Class is one that has code.
type Class struct {
	// Name is a binary name. Source is that of its source file, without a folder, or "".
	Name, Source string
	Methods      []*Method
}

// Method is one that has code.
type Method struct {
	Class            *Class
	Name, Descriptor string
	// Line is that of its first instruction, or 0.
	Line int
	Figures
	lines map[int]line
	tests []test
}

// Ran reports whether any execution entered the method.
func (m *Method) Ran() bool { return m.Methods.Covered > 0 }

// Lacking lists the lines that have anything left to cover.
func (m *Method) Lacking() []int { return linesWhere(m.lines, func(l line) bool { return l.lacking }) }

func linesWhere(lines map[int]line, holds func(line) bool) []int {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(lines)), func(number int) bool { return !holds(lines[number]) })
}

// Measure gives the coverage of the classes that have some internal names, used or not.
func (t *Tally) Measure(path *classpath.Path, names []string, skipsHandlers bool) *Program {
	p := &Program{claims: map[string][]*Method{}}
	files := &classFiles{path, map[string]*cf.Class{}}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		file := files.find(name)
		if file == nil || vm.IsTestFramework(binaryName(name)) {
			continue
		}
		class := &Class{Name: binaryName(name), Source: cf.Text(file.SourceFile())}
		for i := range file.Methods {
			member := &file.Methods[i]
			var claimant []*Method
			if code := file.Code(member); code != nil && member.Access&cf.AccBridge == 0 && wellFormed(code) {
				m := &Method{Class: class, Name: cf.Text(member.Name), Descriptor: cf.Text(member.Descriptor)}
				m.measure(file, code, t.classes[name][signature{member.Name, member.Descriptor}], skipsHandlers)
				class.Methods, claimant = append(class.Methods, m), []*Method{m}
			}
			for _, id := range files.claimedBy(file, member) {
				p.claims[id] = append(p.claims[id], claimant...)
			}
		}
		if class.Methods != nil {
			p.Classes = append(p.Classes, class)
		}
	}
	return p
}

// wellFormed reports whether code can be walked. That of a class that never ran has not been verified.
func wellFormed(code *cf.Code) bool {
	at := 0
	for at < len(code.Bytecode) {
		length := cf.InstructionLength(code.Bytecode, at)
		if length <= 0 {
			return false
		}
		at += length
	}
	return at == len(code.Bytecode)
}

func binaryName(internal string) string { return strings.ReplaceAll(cf.Text(internal), "/", ".") }

// MethodsOf lists the methods of some classes.
func MethodsOf(classes ...*Class) (all []*Method) {
	for _, class := range classes {
		all = append(all, class.Methods...)
	}
	return all
}

type classFiles struct {
	path   *classpath.Path
	parsed map[string]*cf.Class
}

// find gives nil for what no machine could load under that name.
func (c *classFiles) find(name string) *cf.Class {
	if _, known := c.parsed[name]; !known {
		data, _, _ := c.path.Class(name)
		if class, err := cf.Parse(data); err == nil && class.Name == name {
			c.parsed[name] = class
		} else {
			c.parsed[name] = nil
		}
	}
	return c.parsed[name]
}

// claimedBy lists the requirements of a method: its own, its class's, and those of the abstract methods that it implements.
func (c *classFiles) claimedBy(class *cf.Class, member *cf.Member) []string {
	if member.Access&cf.AccSynthetic != 0 {
		return nil
	}
	ids := append(requirementsIn(class, member.Attributes), requirementsIn(class, class.Attributes)...)
	for lineage, i := []*cf.Class{class}, 0; i < len(lineage); i++ {
		for _, name := range append([]string{lineage[i].Super}, lineage[i].Interfaces...) {
			if parent := c.find(name); parent != nil && !slices.Contains(lineage, parent) {
				lineage = append(lineage, parent)
			}
		}
		for _, m := range lineage[i].Methods {
			if m.Access&cf.AccAbstract != 0 && m.Name == member.Name && m.Descriptor == member.Descriptor {
				ids = slices.Concat(ids, requirementsIn(lineage[i], m.Attributes), requirementsIn(lineage[i], lineage[i].Attributes))
			}
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func requirementsIn(class *cf.Class, attributes cf.Attributes) (ids []string) {
	for _, spelling := range []string{"Lgov/nasa/jpf/Requirement;", "Lgov/nasa/jpf/annotation/Requirement;"} {
		for _, id := range class.Annotation(attributes, spelling)["value"] {
			ids = append(ids, strings.TrimSpace(cf.Text(id)))
		}
	}
	return ids
}

// file is the methods of one source file.
type file struct {
	class   *Class
	methods []*Method
	lines   map[int]line
}

// path is that of a class's source from the root of its package.
func (c *Class) path() string {
	folder := strings.ReplaceAll(c.Name[:strings.LastIndexByte(c.Name, '.')+1], ".", "/")
	if c.Source == "" {
		return strings.ReplaceAll(c.Name, ".", "/")
	}
	return folder + c.Source
}

func byFile(methods []*Method) []*file {
	files := map[string]*file{}
	for _, m := range methods {
		f := files[m.Class.path()]
		if f == nil {
			f = &file{class: m.Class, lines: map[int]line{}}
			files[m.Class.path()] = f
		}
		f.methods = append(f.methods, m)
		for number, l := range m.lines {
			f.lines[number] = f.lines[number].plus(l)
		}
	}
	return slices.SortedFunc(maps.Values(files), func(a, b *file) int { return cmp.Compare(a.class.path(), b.class.path()) })
}
