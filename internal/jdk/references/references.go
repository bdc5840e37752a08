// Package references clears weak and phantom references. That happens at System.gc() and at no
// other time, so the machine's own collector stays invisible. Soft references are never cleared.
package references

import (
	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

const (
	referenceClass = "java/lang/ref/Reference"
	queueClass     = "java/lang/ref/ReferenceQueue"
	// bufferCleaner is the reference that frees a direct buffer. It is run and not enqueued.
	bufferCleaner = "jdk/internal/ref/Cleaner"
)

// Register adds this area to a library.
func Register(l *vm.Library) {
	l.Class("java/lang/Runtime").Native("gc", collect)
	l.Class(referenceClass).Native("hasReferencePendingList", host.Nothing) // collect leaves none pending
}

func collect(c *vm.Call) {
	referent := c.Class(referenceClass).Field("referent")
	stale := staleReferences(c.Machine, referent)
	for _, reference := range stale {
		c.TouchField(reference, referent, true)
	}
	touchCleaners(c)
	if c.TouchEverything(); !c.Step() {
		return
	}
	c.Assume("Only System.gc() clears weak and phantom references. It clears all that it may, runs no finalizer and unloads no class.")
	for _, reference := range stale {
		c.SetField(reference, referent, 0)
	}
	if len(stale) > 0 {
		c.TailCall(delivery(c), uint64(c.NewRefs(referenceClass, stale...)), uint64(takeCleaners(c, stale)))
	}
}

// delivery is glue that enqueues an array of references, and then wakes a list of cleaner threads.
func delivery(c *vm.Call) *vm.Method {
	const reference = "L" + referenceClass + ";"
	return c.Glue(c.Target.Class, "deliver", "(["+reference+"[Ljava/lang/Object;)V", func(a *cf.Asm) {
		next, enqueue, delivered, done := a.Label(), a.Label(), a.Label(), a.Label()
		a.Int(0).Op(cf.Istore2)
		a.Bind(next).Op(cf.Iload2, cf.Aload0, cf.Arraylength).Jump(cf.IfIcmpge, delivered)
		a.Op(cf.Aload0, cf.Iload2, cf.Aaload, cf.Astore3, cf.Iinc, 2, 1)
		a.Op(cf.Aload3).Type(cf.Instanceof, bufferCleaner).Jump(cf.Ifeq, enqueue)
		a.Op(cf.Aload3).Invoke(cf.Invokevirtual, bufferCleaner, "clean", "()V").Jump(cf.Goto, next)
		a.Bind(enqueue).Op(cf.Aload3).Field(cf.Getfield, referenceClass, "queue", "L"+queueClass+";").
			Op(cf.Aload3).Invoke(cf.Invokevirtual, queueClass, "enqueue", "("+reference+")Z").Op(cf.Pop).Jump(cf.Goto, next)
		a.Bind(delivered).Op(cf.Aload1).Jump(cf.Ifnull, done)
		a.Op(cf.Aload1).Int(sleeperThread).Op(cf.Aaload).Invoke(cf.Invokespecial, "java/lang/Thread", "start0", "()V")
		a.Op(cf.Aload1).Int(sleeperNext).Op(cf.Aaload, cf.Astore1).Jump(cf.Goto, delivered)
		a.Bind(done).Op(cf.Return)
	})
}
