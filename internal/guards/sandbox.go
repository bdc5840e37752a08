package guards

import (
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/jdk/guardapi"
)

// The JDK's code is not woven, so a call of one of these methods of one of its containers stands for the writes.
var (
	containers = []string{"java/util/Collection", "java/util/Map", "java/lang/AbstractStringBuilder"}
	changes    = []string{"add", "append", "clear", "compute", "delete", "insert", "merge", "offer", "poll", "pop", "push", "put", "remove", "replace", "retain", "set", "sort", "take"}
	swaps      = []string{"set", "lazySet", "getAndSet", "getAndAdd", "getAndIncrement", "getAndDecrement", "getAndUpdate", "add", "increment", "decrement", "update", "accumulate", "compareAnd"}
)

func sandBoxMethod(m *method) error {
	if marked, _ := m.class.inherited(m.Class.Name, guardapi.SandBox); marked != nil {
		m.keepReceiver()
		m.watchWrites()
	}
	return nil
}

func writesOwn(a *cf.Asm, object int, _ cf.Label) {
	judge(a.Load(anObject, object), "sandBoxWrite", anObject)
}

func sandBoxAccess(m *method, x *access) error {
	switch {
	case !m.Class.AllWrites || !x.write || x.Access&cf.AccFinal != 0:
	case isStatic(x.Member):
		m.before(x, func(a *cf.Asm, _ int, _ cf.Label) { judge(a.Class(x.owner.Name), "sandBoxStaticWrite", aClass) })
	default:
		m.before(x, writesOwn)
	}
	return nil
}

// sandBoxObjects notes who makes each object, and tests the writes to arrays and containers.
func sandBoxObjects(m *method) {
	const elementTypes = "IJFDLBCS"
	for _, in := range m.Instructions() {
		switch op := in.Opcode; {
		case op == cf.New || op == cf.Newarray || op == cf.Anewarray || op == cf.Multianewarray:
			in.After(func(a *cf.Asm) { ask(a.Op(cf.Dup), "made", anObject, "V") })
		case op >= cf.Iastore && op <= cf.Sastore:
			m.beforeUse(in, []string{"I", elementTypes[op-cf.Iastore:][:1]}, writesOwn)
		case (op == cf.Invokevirtual || op == cf.Invokeinterface) && m.changesContainer(in.Ref()):
			params, _ := cf.SplitDescriptor(in.Ref().Descriptor)
			m.beforeUse(in, params, writesOwn)
		}
	}
}

func (m *method) changesContainer(call cf.Ref) bool {
	begins := func(verb string) bool { return strings.HasPrefix(call.Name, verb) }
	if strings.HasPrefix(call.Class, "java/util/concurrent/atomic/") {
		return !strings.HasSuffix(call.Class, "Updater") && slices.ContainsFunc(swaps, begins)
	}
	return strings.HasPrefix(call.Class, "java/") && slices.ContainsFunc(changes, begins) &&
		slices.ContainsFunc(m.Class.Supertypes(call.Class), func(file *cf.Class) bool { return slices.Contains(containers, file.Name) })
}
