package javasrc

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

// File names types for one source file, and keeps the imports that those names need.
type File struct {
	*Library
	Package string
	// simple gives the class that each simple name means, or "" for a name that is taken by something else.
	simple map[string]string
	// Named lists the classes that have been named, in order.
	Named []string
}

// NewFile starts the file of a top-level class.
func (l *Library) NewFile(class string) *File {
	return &File{Library: l, Package: Package(class), simple: map[string]string{path.Base(class): class}}
}

// Reserve keeps a simple name from being imported.
func (f *File) Reserve(name string) {
	if _, taken := f.simple[name]; !taken {
		f.simple[name] = ""
	}
}

// Type names an erased type.
func (f *File) Type(descriptor string) string {
	element := strings.TrimLeft(descriptor, "[")
	if descriptor == NullType {
		return f.Name(Object)
	} else if element[0] != 'L' {
		return cf.JavaName(descriptor)
	}
	return f.Name(ClassOf(element)) + strings.Repeat("[]", len(descriptor)-len(element))
}

// Name names a class.
func (f *File) Name(class string) string {
	if !slices.Contains(f.Named, class) {
		f.Named = append(f.Named, class)
	}
	if file := f.Class(class); file != nil && Nesting(file).Outer != "" {
		return f.Name(Nesting(file).Outer) + "." + cf.Text(Nesting(file).Name)
	}
	simple := path.Base(class)
	if _, taken := f.simple[simple]; !taken {
		f.simple[simple] = class
		if neighbour := path.Join(f.Package, simple); f.Class(neighbour) != nil {
			f.simple[simple] = neighbour
		}
	}
	if f.simple[simple] == class {
		return cf.Text(simple)
	}
	return Dotted(class)
}

// Verify names a method of the API's. The older class has them all.
func (f *File) Verify(method string, args ...string) string {
	return f.Name("gov/nasa/jpf/jvm/Verify") + "." + method + "(" + strings.Join(args, ", ") + ")"
}

// Assume is a statement that adds to the assumptions of a report.
func (f *File) Assume(sentence string) string {
	return f.Name("sojourner/Assumptions") + ".add(" + QuoteText(sentence) + ");"
}

// Text puts the package and the imports before a class.
func (f *File) Text(class *Lines) string {
	var text strings.Builder
	if f.Package != "" {
		fmt.Fprintf(&text, "package %s;\n\n", Dotted(f.Package))
	}
	imports := slices.DeleteFunc(slices.Sorted(maps.Values(f.simple)), func(class string) bool {
		return slices.Contains([]string{"", "java/lang", f.Package}, Package(class))
	})
	for _, class := range imports {
		fmt.Fprintf(&text, "import %s;\n", Dotted(class))
	}
	if len(imports) > 0 {
		text.WriteString("\n")
	}
	return text.String() + class.String()
}

// Lines is indented source.
type Lines struct {
	lines []string
	depth int
}

// Add adds text, which may have several lines.
func (l *Lines) Add(text ...string) {
	for line := range strings.SplitSeq(strings.Join(text, ""), "\n") {
		if line != "" {
			line = strings.Repeat("    ", l.depth) + line
		}
		l.lines = append(l.lines, line)
	}
}

// Gap leaves a blank line, unless a block has just begun.
func (l *Lines) Gap() {
	if n := len(l.lines); n > 0 && l.lines[n-1] != "" && !strings.HasSuffix(l.lines[n-1], "{") {
		l.Add()
	}
}

// Open begins a block.
func (l *Lines) Open(head ...string) {
	l.Add(strings.Join(head, ""), " {")
	l.depth++
}

// Next ends a block and begins the next on the same line, as else does.
func (l *Lines) Next(head ...string) {
	l.depth--
	l.Open("} ", strings.Join(head, ""))
}

// Close ends a block, and adds any text after its brace.
func (l *Lines) Close(after ...string) {
	l.depth--
	if last := &l.lines[len(l.lines)-1]; strings.HasSuffix(*last, " {") {
		*last += "}" + strings.Join(after, "")
	} else {
		l.Add("}", strings.Join(after, ""))
	}
}

// Include adds other lines at the present depth.
func (l *Lines) Include(other *Lines) {
	for _, line := range other.lines {
		l.Add(line)
	}
}

// IsEmpty reports whether nothing was added.
func (l *Lines) IsEmpty() bool { return len(l.lines) == 0 }

func (l *Lines) String() string { return strings.Join(l.lines, "\n") + "\n" }

// Case writes one of a switch's, with its break.
func (l *Lines) Case(label string, body func()) {
	l.Add(label, ":")
	l.depth++
	body()
	l.Add("break;")
	l.depth--
}
