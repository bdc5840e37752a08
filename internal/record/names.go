package record

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

type object struct {
	*trace.Object
	// ref is 0 once the object has died.
	ref, moved vm.Ref
	thread     *thread
	// plain names it where no variable does. A proper name is preferred even to a variable's.
	plain             string
	proper, throwable bool
	// literal objects are shown by their values, where they are values.
	literal bool
	// part is the object that this one is an inner lock or condition of.
	part *object
	// slots are the variables that have held it and nothing else, best first.
	slots  []slot
	naming bool
	// The latest events that changed it, released it and threw it.
	changed, released, thrown int32
	thrower                   *thread
}

func (o *object) public() *trace.Object {
	if o == nil {
		return nil
	}
	return o.Object
}

// synchronizers hand their work to an object in the field "sync", which must go by their name.
var synchronizers = []string{
	"java/util/concurrent/locks/ReentrantLock", "java/util/concurrent/locks/ReentrantReadWriteLock",
	"java/util/concurrent/Semaphore", "java/util/concurrent/CountDownLatch",
}

func (r *Recorder) object(ref vm.Ref) *object {
	o := r.objects[ref]
	if o == nil {
		o = &object{Object: &trace.Object{ID: int32(len(r.all)), Class: r.m.ClassOf(ref).SourceName()}, ref: ref}
		o.literal, o.throwable = r.describe(o) || r.m.IsA(ref, "java/lang/Enum"), r.m.IsA(ref, "java/lang/Throwable")
		r.instances[o.Class]++
		r.objects[ref], r.all, r.trace.Objects = o, append(r.all, o), append(r.trace.Objects, o.Object)
	}
	return o
}

// describe notes what an object calls itself now, since it may not live to be named.
func (r *Recorder) describe(o *object) (literal bool) {
	if o.plain, o.proper = Literal(r.m, o.ref); o.proper {
		return true
	}
	o.plain, o.proper = r.m.PlainName(o.ref)
	return false
}

// adoptSync gives a synchronizer's inner object the identity of the one that the program knows.
func (r *Recorder) adoptSync(o *object) {
	for class := r.m.ClassOf(o.ref); class != nil; class = class.Super {
		if slices.Contains(synchronizers, class.Name) {
			if sync := vm.Ref(r.m.Heap.Word(o.ref, class.Field("sync").Word)); sync != 0 && r.objects[sync] == nil {
				r.objects[sync] = o
			}
		}
	}
}

// The kinds of slot, from the one that makes the best name to the worst.
const (
	static = iota
	variable
	element
	field
	parameter
)

// slot is a variable of the source. It names an object if it never holds another.
type slot struct {
	kind   int
	holder *object
	member *trace.Member
	index  int32
}

type holding struct {
	object *object // nil once it has held two
	order  int
}

func slotAt(l trace.Location, holder *object) slot {
	switch {
	case holder == nil:
		return slot{kind: static, member: l.Member}
	case l.Member == nil:
		return slot{kind: element, holder: holder, index: l.Index}
	}
	return slot{kind: field, holder: holder, member: l.Member}
}

func (r *Recorder) hold(s slot, o *object) {
	if o == nil || s.kind != element && (s.member == nil || strings.Contains(s.member.Name, "$")) {
		return
	}
	if held := r.slots[s]; held == nil {
		r.slots[s] = &holding{o, len(r.slots)}
	} else if held.object != o {
		held.object = nil
	}
}

func (r *Recorder) nameAll() {
	slots := slices.SortedFunc(maps.Keys(r.slots), func(a, b slot) int {
		return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(r.slots[a].order, r.slots[b].order))
	})
	for _, s := range slots {
		if o := r.slots[s].object; o != nil {
			o.slots = append(o.slots, s)
		}
	}
	for _, t := range r.threads {
		t.Name = r.nameOf(t.object)
	}
	for _, s := range slots { // the better slots have the first pick of names
		if o := r.slots[s].object; o != nil {
			r.nameOf(o)
		}
	}
	for _, o := range r.all[1:] {
		r.nameOf(o)
	}
}

// maxNameLength keeps the nodes of a long list from being named by their paths.
const maxNameLength = 32

func (r *Recorder) nameOf(o *object) string {
	if o.Name != "" {
		return o.Name
	}
	if o.ref != 0 {
		r.describe(o)
	}
	plain, proper := o.plain, o.proper
	if o.naming = true; !proper && !o.throwable {
		for _, s := range o.slots {
			if name := r.nameIn(s); name != "" && r.taken[name] == 0 && (len(name) <= maxNameLength || s.holder == nil) {
				r.taken[name], o.Name = 1, name
				return name
			}
		}
	}
	if !proper && o.part != nil && (!o.part.naming || o.part.Name != "") {
		plain, proper = r.nameOf(o.part)+"'s "+plain, true
	}
	if !proper {
		plain = sourceName(plain) + "#"
	}
	switch r.taken[plain]++; {
	case !proper:
		plain += strconv.Itoa(r.taken[plain])
	case r.taken[plain] > 1:
		plain += " #" + strconv.Itoa(r.taken[plain])
	}
	o.Name = plain
	return plain
}

func (r *Recorder) nameIn(s slot) string {
	if s.holder == nil {
		return s.member.Name
	}
	// The holder's own slots come earlier in the order, or else it is at the far end of a chain.
	if s.holder.Name == "" && (s.holder.naming || len(s.holder.slots) > 0 && s.holder.slots[0].holder != nil && s.holder.slots[0].holder.Name == "") {
		return ""
	}
	holder := r.nameOf(s.holder)
	if s.kind == element {
		return holder + "[" + strconv.Itoa(int(s.index)) + "]"
	} else if r.instances[s.holder.Class] == 1 && r.taken[s.member.Name] == 0 && strings.HasSuffix(holder, "#1") {
		return s.member.Name
	}
	return holder + "." + s.member.Name
}

// sourceName drops the outer classes from the name of one that is not anonymous.
func sourceName(class string) string {
	inner := class[strings.LastIndexByte(class, '$')+1:]
	if inner == "" || inner[0] >= '0' && inner[0] <= '9' {
		return class
	}
	return inner
}
