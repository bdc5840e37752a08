package record

import (
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/vm"
	"github.com/sojourner-mc/sojourner/internal/weave"
)

// method is what the recorder knows of one.
type method struct {
	*vm.Method
	// own methods are followed instruction by instruction, and the calls of hidden ones are no events.
	own, hidden bool
	params      []param
	slots       int
	returns     byte
	described   *trace.Member
	merges      []int
	sites       []*site
	locals      map[string]*trace.Member
}

type param struct {
	slot   int
	letter byte
}

// site is an instruction's place, and the local variable that it sets, if any.
type site struct {
	place  *trace.Place
	local  *trace.Member
	letter byte
	// loops is set for a test that can run again before the ways from it merge.
	loops bool
}

func letterOf(descriptor string) byte {
	if descriptor[0] == '[' {
		return 'L'
	}
	return descriptor[0]
}

func (r *Recorder) method(of *vm.Method) *method {
	m := r.methods[of]
	if m != nil {
		return m
	}
	m = &method{Method: of, hidden: of.Class.Hidden || of.Slot < 0 || of.Class.Super == nil && of.Name == "<init>" || onlyAccesses(of.Class.Name) || onlyJudges(of.Class.Name)}
	m.own = of.Class.Program && !m.hidden && of.HasCode() && !vm.IsTestFramework(of.Class.JavaName())
	params, result := cf.SplitDescriptor(of.Descriptor)
	if m.returns = letterOf(result); !of.IsStatic() {
		params = append([]string{"L"}, params...)
	}
	for _, descriptor := range params {
		m.params = append(m.params, param{m.slots, letterOf(descriptor)})
		m.slots += cf.Slots(descriptor)
	}
	r.methods[of] = m
	return m
}

// onlyAccesses reports whether a class is just a way to read and write the caller's variables.
func onlyAccesses(class string) bool {
	return strings.HasSuffix(class, "misc/Unsafe") || strings.HasPrefix(class, "java/util/concurrent/atomic/") && strings.Contains(class, "FieldUpdater")
}

func (m *method) member(r *Recorder) *trace.Member {
	if m.described == nil {
		m.described = r.addMember(trace.Member{Class: m.Class.JavaName(), Name: m.Name, Signature: signatureOf(m.Descriptor), Static: m.IsStatic(), Library: !m.own})
	}
	return m.described
}

func (m *method) local(r *Recorder, name string) *trace.Member {
	if m.locals == nil {
		m.locals = map[string]*trace.Member{}
	}
	if name != "" && m.locals[name] == nil {
		m.locals[name] = r.addMember(trace.Member{Name: name})
	}
	return m.locals[name]
}

func (m *method) parameter(r *Recorder, i int) *trace.Member {
	if m.params[i].slot == 0 && !m.IsStatic() {
		return nil
	}
	return m.local(r, m.File.LocalName(m.File.Code(m.Member), m.params[i].slot, 0))
}

func (m *method) at(r *Recorder, position int) *site {
	body := m.Body()
	if m.sites == nil {
		m.sites, m.merges = make([]*site, len(body.Instrs)), body.Merges()
	}
	if m.sites[position] != nil {
		return m.sites[position]
	}
	bci := int(body.Origins[position].BCI)
	s := &site{place: r.place(vm.Frame{Method: m.Method, BCI: bci})}
	if name, descriptor := m.LocalSetBy(position); name != "" && descriptor != "" {
		s.local, s.letter = m.local(r, name), letterOf(descriptor)
	}
	for i := position; body.Instrs[position].Tests() && i < m.merges[position]; i++ {
		target, branches := body.Instrs[i].Target(i)
		s.loops = s.loops || branches && target <= position+1 && target <= i
	}
	m.sites[position] = s
	return s
}

func signatureOf(descriptor string) string {
	params, _ := cf.SplitDescriptor(descriptor)
	for i, param := range params {
		params[i] = trace.ShortClass(cf.JavaName(param))
	}
	return "(" + strings.Join(params, ", ") + ")"
}

func (r *Recorder) addMember(member trace.Member) *trace.Member {
	member.ID = int32(len(r.trace.Members) + 1)
	r.trace.Members = append(r.trace.Members, &member)
	return &member
}

func (r *Recorder) field(of *vm.Field) *trace.Member {
	if of != nil && r.fields[of] == nil {
		r.fields[of] = r.addMember(trace.Member{
			Class: of.Class.JavaName(), Name: of.Name, Static: of.IsStatic(), Volatile: of.Access&cf.AccVolatile != 0,
			Final: of.Access&cf.AccFinal != 0, Library: !of.Class.Program || vm.IsTestFramework(of.Class.JavaName()),
		})
	}
	return r.fields[of]
}

func (r *Recorder) place(frame vm.Frame) *trace.Place {
	class := frame.Method.Class
	key := trace.Place{Class: class.JavaName(), Method: frame.Method.Name, File: class.File.SourceFile(), Line: max(frame.Line(), 0)}
	if r.places[key] == nil {
		place := key
		place.ID = int32(len(r.trace.Places) + 1)
		r.places[key], r.trace.Places = &place, append(r.trace.Places, &place)
	}
	return r.places[key]
}

// ownPlace finds a thread's innermost place in the program's own code, by walking its stack.
func (r *Recorder) ownPlace(t *vm.Thread) *trace.Place {
	for frame := range r.m.Frames(t) {
		if r.method(frame.Method).own {
			return r.place(frame)
		}
	}
	return nil
}

// onlyJudges holds for the classes that woven checks consult, which the program's source does not mention.
func onlyJudges(class string) bool {
	name, supports := strings.CutPrefix(class, weave.Support)
	return supports && slices.Contains([]string{"Arithmetic", "Contracts", "Guards", "Predicates", "Violations"}, name)
}
