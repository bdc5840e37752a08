package listeners

import (
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/ext"
)

// classFiles holds parsed classes by binary name, and nil for those that have no readable file.
type classFiles map[string]*cf.Class

// classPath is an Event or a Report.
type classPath interface{ ClassFile(class string) []byte }

func (files classFiles) class(from classPath, name string) *cf.Class {
	class, known := files[name]
	if !known {
		if parsed, err := cf.Parse(from.ClassFile(name)); err == nil {
			class = parsed
		}
		files[name] = class
	}
	return class
}

// method is that of a place, or nil.
func (files classFiles) method(from classPath, p ext.Place) (*cf.Class, *cf.Member) {
	if class := files.class(from, p.Class); class != nil {
		if i := slices.IndexFunc(class.Methods, func(m cf.Member) bool { return m.Name == p.Method && m.Descriptor == p.Descriptor }); i >= 0 {
			return class, &class.Methods[i]
		}
	}
	return nil, nil
}

// lineage lists a class and all that it extends or implements.
func (files classFiles) lineage(from classPath, name string) []string {
	names := []string{name}
	for i := 0; i < len(names); i++ {
		if class := files.class(from, names[i]); class != nil {
			for _, parent := range append([]string{class.Super}, class.Interfaces...) {
				if parent = strings.ReplaceAll(parent, "/", "."); parent != "" && !slices.Contains(names, parent) {
					names = append(names, parent)
				}
			}
		}
	}
	return names
}

// methodOf is a place's method, as a key.
func methodOf(p ext.Place) ext.Place {
	p.Line, p.Offset = 0, 0
	return p
}

// offsets lists where a method's instructions begin.
func offsets(code *cf.Code) (all []int) {
	for at := 0; at < len(code.Bytecode); at += cf.InstructionLength(code.Bytecode, at) {
		all = append(all, at)
	}
	return all
}

// onlyMoves reports whether an instruction does no more than move a value or jump. It cannot fail, and
// the machine may have folded it into another.
func onlyMoves(opcode byte) bool {
	return opcode < cf.Iaload || opcode >= cf.Istore && opcode < cf.Iastore || opcode >= cf.Pop && opcode <= cf.Swap || opcode == cf.Goto || opcode == cf.GotoW
}
