package abstraction

import (
	"maps"
	"slices"
	"strconv"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/code"
	"github.com/sojourner-mc/sojourner/internal/smt"
	"github.com/sojourner-mc/sojourner/internal/symbolic"
)

// reader turns the statements of a method back into formulas. Nothing but precision depends on it.
type reader struct {
	*Abstraction
	class    *cf.Class
	pool     *cf.Pool
	method   *cf.Member
	body     *code.Body
	liveness *code.Liveness
}

func (a *Abstraction) newReader(class *cf.Class, pool *cf.Pool, method *cf.Member, body *code.Body) *reader {
	return &reader{a, class, pool, method, body, body.Liveness(pool, method)}
}

// readersOf must be given a class that the machine has verified.
func (a *Abstraction) readersOf(name string) (readers []*reader) {
	class := a.file(name)
	for i := 0; class != nil && i < len(class.Methods); i++ {
		if method := &class.Methods[i]; class.Code(method) != nil {
			if body, err := new(code.Translator).Translate(class, method); err == nil {
				readers = append(readers, a.newReader(class, &class.Pool, method, body))
			}
		}
	}
	return readers
}

func (r *reader) siteOf(position int) site {
	return site{r.class.Name, r.method.Name + r.method.Descriptor, int(r.body.Origins[position].BCI)}
}

func (r *reader) line(position int) int {
	return r.class.Line(r.class.Code(r.method), r.siteOf(position).bci)
}

func (r *reader) where(position int) string {
	return r.class.SourceFile() + ":" + strconv.Itoa(r.line(position))
}

func (r *reader) isLive(position int, register uint16) bool {
	_, live := r.liveness.At(position, r.body.Registers)
	return slices.Contains(live, register)
}

// value is what a register holds: a formula, or the text of a reference. Neither is known of the zero value.
type value struct {
	formula *smt.Term
	text    string
}

// state is the registers that a statement has set so far.
type state map[uint16]value

func (r *reader) localAt(register uint16, bci int) (v variable, descriptor string) {
	name, descriptor := r.class.Local(r.class.Code(r.method), int(register), bci, bci)
	if name == "" {
		return v, ""
	}
	return variable{place: place{r.class.Name, r.method.Name + r.method.Descriptor, name}, sort: symbolic.SortOf(descriptor[0]), register: register}, descriptor
}

func (r *reader) get(s state, position int, register uint16) value {
	if set, is := s[register]; is || register >= r.body.Caught-1 {
		return set
	}
	switch v, descriptor := r.localAt(register, r.siteOf(position).bci); {
	case descriptor == "" && register == 0 && r.method.Access&cf.AccStatic == 0:
		return value{text: "this"}
	case descriptor == "": // it has no name, so it is of use only as a receiver
		return value{text: "local" + strconv.Itoa(int(register))}
	case len(descriptor) > 1:
		return value{text: v.local}
	default:
		return value{formula: r.termOf(v).As(v.sort)}
	}
}

// field is the variable that an instruction reads or writes.
func (r *reader) field(s state, position int) (v variable, found bool) {
	in := r.body.Instrs[position]
	ref := r.pool.Ref(uint16(in.K))
	v.sort, v.static = symbolic.SortOf(ref.Descriptor[0]), in.Op >= code.GetStatic
	if v.place, found = r.fieldOf(ref); !v.static {
		v.receiver = r.get(s, position, in.B).text
	}
	return v, found && (v.static || v.receiver != "")
}

// result is what an instruction puts in A.
func (r *reader) result(s state, position int) value {
	in := r.body.Instrs[position]
	switch b := r.get(s, position, in.B); {
	case in.Op == code.Move || in.Op == code.MoveRef:
		return b
	case in.Op == code.Const:
		return value{formula: symbolic.Untyped(r.terms, in.K)}
	case symbolic.Computes(in.Op):
		if b, c := r.operands(s, position); b != nil {
			return value{formula: symbolic.Compute(in, b, c)}
		}
	case in.Op == code.GetField || in.Op == code.GetStatic:
		if v, found := r.field(s, position); found {
			return value{formula: r.termOf(v).As(v.sort)}
		}
	case in.Op == code.GetStaticRef:
		return value{text: r.pool.Ref(uint16(in.K)).Name}
	case in.Op == code.GetFieldRef && b.text == "this":
		return value{text: r.pool.Ref(uint16(in.K)).Name}
	case in.Op == code.GetFieldRef:
		return value{text: b.text + "." + r.pool.Ref(uint16(in.K)).Name}
	case in.Op == code.LdcRef && r.pool.Tag(uint16(in.K)) == cf.TagString:
		return value{text: cf.Text(r.pool.String(uint16(in.K)))}
	case in.Op == code.LoadRef || in.Op.IsCall():
		return value{text: "object" + strconv.Itoa(position)}
	}
	return value{}
}

// operands gives B and C, or nil if one that is used is not known.
func (r *reader) operands(s state, position int) (b, c *smt.Term) {
	in := r.body.Instrs[position]
	used := in.Uses(nil)
	if len(used) == 0 {
		return nil, nil
	} else if b, c = r.get(s, position, used[0]).formula, r.get(s, position, used[len(used)-1]).formula; c == nil {
		return nil, nil
	}
	return b, c
}

// startOf is where the statement that holds an instruction begins: the operand stack is empty, and no branch leads into the rest.
func (r *reader) startOf(goal int) (start int) {
	for start = goal; start > 0; start-- {
		refs, prims := r.liveness.At(start, r.body.Registers)
		entered := slices.ContainsFunc(append(refs, prims...), func(register uint16) bool { return register >= r.body.Caught })
		for at := start - 1; at >= max(0, goal-longestStatement) && !entered; at-- {
			target, branches := r.body.Instrs[at].Target(at)
			entered = branches && target > start && target <= goal
		}
		if !entered {
			break
		}
	}
	return start
}

// longestStatement bounds the instructions that are read for one formula, on all the ways through it.
const longestStatement = 512

// formulaAt merges, over the ways through its statement, what is wanted of the state before an instruction. It is nil if that is not known.
func (r *reader) formulaAt(goal int, wanted func(state) *smt.Term) *smt.Term {
	effort := longestStatement
	var follow func(at int, s state) (_ *smt.Term, arrives bool)
	follow = func(at int, s state) (*smt.Term, bool) {
		for ; at < goal; at++ {
			in := r.body.Instrs[at]
			target, branches := in.Target(at)
			switch effort--; {
			case effort < 0 || in.Op == code.Switch:
				return nil, true
			case in.Op >= code.Return && in.Op <= code.Throw || in.Op == code.Goto && target <= at:
				return nil, false
			case in.Op == code.Goto:
				at = target - 1
			case branches && target > at:
				condition := r.test(s, at)
				jumped, byJumping := follow(target, maps.Clone(s))
				passed, byPassing := follow(at+1, s)
				switch {
				case !byJumping:
					return passed, byPassing
				case !byPassing:
					return jumped, true
				case condition == nil || jumped == nil || passed == nil:
					return nil, true
				}
				sort := max(jumped.Sort, passed.Sort)
				return condition.Then(jumped.As(sort), passed.As(sort)), true
			case in.Defines() || in.Op.IsCall():
				s[in.A] = r.result(s, at)
			}
		}
		if at > goal {
			return nil, false
		}
		return wanted(s), true
	}
	formula, _ := follow(r.startOf(goal), state{})
	return formula
}

func (r *reader) test(s state, position int) *smt.Term {
	if b, c := r.operands(s, position); b != nil {
		return symbolic.Jumps(r.body.Instrs[position], b, c)
	}
	return nil
}

// assignment is a statement that writes a primitive variable.
type assignment struct {
	variable
	// formula is nil if it is not known.
	formula *smt.Term
}

// assignmentAt is nil for any other instruction.
func (r *reader) assignmentAt(position int) *assignment {
	var a assignment
	switch in := r.body.Instrs[position]; {
	case in.Op == code.PutField || in.Op == code.PutStatic:
		a.variable, _ = r.field(state{}, position)
		a.formula = r.formulaAt(position, func(s state) *smt.Term {
			a.variable, _ = r.field(s, position)
			return r.get(s, position, in.A).formula
		})
	case in.Defines() && in.A < r.body.Caught-1 && position+1 < len(r.body.Instrs):
		v, descriptor := r.localAt(in.A, r.afterStore(position))
		if len(descriptor) == 1 {
			a.variable, a.formula = v, r.formulaAt(position, func(s state) *smt.Term { return r.result(s, position).formula })
		}
	}
	if a.class == "" {
		return nil
	} else if a.formula != nil {
		a.formula = a.formula.As(a.sort)
	}
	return &a
}

// afterStore is the offset at which the local that an instruction sets is in scope: the next one's if it is not yet.
func (r *reader) afterStore(position int) int {
	bci, bytecode := r.siteOf(position).bci, r.class.Code(r.method).Bytecode
	if _, descriptor := r.localAt(r.body.Instrs[position].A, bci); descriptor != "" {
		return bci
	}
	for stored := false; !stored && bci < len(bytecode); bci += cf.InstructionLength(bytecode, bci) {
		stored = bytecode[bci] >= cf.Istore && bytecode[bci] < cf.Iastore || bytecode[bci] == cf.Wide
	}
	return bci
}

// before is the formula that holds before an assignment exactly if another holds after it.
func (a *Abstraction) before(statement *assignment, formula *smt.Term) *smt.Term {
	for _, t := range formula.Variables() {
		written := a.variables[t]
		if written.place != statement.place {
			continue
		} else if statement.formula == nil {
			return nil
		}
		renamed := map[*smt.Term]*smt.Term{}
		for _, used := range statement.formula.Variables() {
			if v := a.variables[used]; v.receiver == statement.receiver && v.receiver != "" {
				v.receiver = written.receiver
				renamed[used] = a.termOf(v)
			}
		}
		return formula.Substitute(map[*smt.Term]*smt.Term{t: statement.formula.Substitute(renamed).As(t.Sort)})
	}
	return formula
}
