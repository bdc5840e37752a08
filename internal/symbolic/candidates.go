package symbolic

import (
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

const mostCandidates = 12

// check makes sure that the class path has a target, and else lists what may have been meant.
func (t *target) check(m *vm.Machine) error {
	names := []string{strings.ReplaceAll(t.class, ".", "/")}
	if fileOf(m, names[0]) == nil {
		names = m.Path.ClassNames()
	}
	var all, alike []string
	found := false
	for _, name := range names {
		if !t.namesClass(name) || fileOf(m, name) == nil {
			continue
		}
		found = true
		for _, method := range fileOf(m, name).Methods {
			if t.namesMethod(&method) {
				return nil
			} else if method.Access&(cf.AccSynthetic|cf.AccAbstract|cf.AccNative) != 0 || method.Name == "<clinit>" {
				continue
			}
			if all = append(all, candidate(name, &method)); strings.EqualFold(method.Name, t.method) {
				alike = append(alike, all[len(all)-1])
			}
		}
	}
	written := text.Escape(t.written)
	switch {
	case !found:
		for i, name := range names {
			names[i] = strings.ReplaceAll(name, "/", ".")
		}
		if nearest := text.Nearest(t.class, names); nearest != "" {
			return mistake("the class of the symbolic method %s is not on the class path.\nDid you mean %s?", written, text.Escape(nearest))
		}
		return mistake("the class of the symbolic method %s is not on the class path.\nName one of the program's classes.", written)
	case alike != nil:
		return mistake("%s has the wrong number of parameters.\nGive sym or con for each:%s", written, listed(alike))
	}
	return mistake("the symbolic method %s does not exist.\nIts class has:%s", written, listed(all))
}

func fileOf(m *vm.Machine, name string) *cf.Class {
	data, _, _ := m.Path.Class(name)
	file, _ := cf.Parse(data) // a damaged class is reported if the program loads it
	return file
}

func candidate(class string, method *cf.Member) string {
	params, _ := cf.SplitDescriptor(method.Descriptor)
	for i, param := range params {
		params[i] = cf.JavaName(param)
	}
	modes := strings.Join(slices.Repeat([]string{"sym"}, len(params)), "#")
	return text.Escape(strings.ReplaceAll(class, "/", ".") + "." + method.Name + "(" + modes + ")  takes (" + strings.Join(params, ", ") + ")")
}

func listed(candidates []string) string {
	if len(candidates) > mostCandidates {
		candidates = append(candidates[:mostCandidates], "...")
	}
	return "\n  " + strings.Join(candidates, "\n  ")
}
