package vm

import (
	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/hash"
)

const (
	// GlueClass has the static method ensure(Class), with which glue code initialises a class.
	GlueClass    = "sojourner/Machine"
	takesClass   = "(Ljava/lang/Class;)V"
	classFailed  = "(Ljava/lang/Class;Ljava/lang/Throwable;)V"
	threadFailed = "(Ljava/lang/Throwable;)V"
	glueAccess   = cf.AccStatic | cf.AccSynthetic
)

// defineGlue makes the frames that the JVM specification leaves to the machine: the one round a
// class's initialiser, and the bottom one of each thread. As bytecode, they can stop anywhere.
func (m *Machine) defineGlue() *Class {
	b := cf.NewBuilder(GlueClass, "java/lang/Object", cf.AccSynthetic)
	treatment := &Treatment{natives: map[string]Native{}}
	native := func(name, descriptor string, implementation Native) {
		b.Method(glueAccess|cf.AccNative, name, descriptor)
		treatment.Native(name, implementation)
	}
	native("ensure", takesClass, func(c *Call) { c.Initialize(c.ClassArg(0)) })
	native("prerequisites", takesClass, initializePrerequisites)
	native("initializer", takesClass, runInitializer)
	native("initialized", takesClass, func(c *Call) { c.finishInit(c.ClassArg(0)) })
	native("failed", classFailed, failInit)
	native("body", "()V", runThreadBody)
	native("uncaught", threadFailed, reportUncaught)
	native("unhandled", threadFailed, failUncaught)
	native("exit", "()V", exitThread)
	native("end", "()V", endThread)
	native("halt", "()V", func(c *Call) { c.Exit(c.exitStatus) })

	call := func(a *cf.Asm, name, descriptor string) { a.Invoke(cf.Invokestatic, GlueClass, name, descriptor) }
	a := b.Method(glueAccess, "initialize", takesClass)
	try(a, func() {
		call(a.LoadParams(), "prerequisites", takesClass)
		call(a.LoadParams(), "initializer", takesClass)
		call(a.LoadParams(), "initialized", takesClass)
	}, func() { call(a.LoadParams().Op(cf.Swap), "failed", classFailed) })
	a.Op(cf.Return)

	a = b.Method(glueAccess, "thread", "()V")
	ignore := func() { a.Op(cf.Pop) }
	try(a, func() {
		try(a, func() { call(a, "body", "()V") }, func() { call(a, "uncaught", threadFailed) })
	}, ignore)
	try(a, func() { call(a, "exit", "()V") }, ignore)
	call(a, "end", "()V")
	// Only the last thread of a program with shutdown hooks gets here.
	try(a, func() { a.Invoke(cf.Invokestatic, "java/lang/Shutdown", "shutdown", "()V") }, ignore)
	call(a, "halt", "()V")
	a.Op(cf.Return)

	class := &Class{Loader: m.loaders[BootLoader], Key: hash.Name(GlueClass), Hidden: true, trusted: true, verified: true, treatment: treatment}
	m.define(class, b.Build())
	class.ready = true
	m.Heap.Prefill(class.statics, initWord, initialised)
	return class
}

// try assembles body, and handler for any throwable, which it finds on the stack.
func try(a *cf.Asm, body, handler func()) {
	start, end, catch, after := a.Label(), a.Label(), a.Label(), a.Label()
	a.Bind(start)
	body()
	a.Bind(end).Jump(cf.Goto, after).Bind(catch).Catch(start, end, catch, "java/lang/Throwable")
	handler()
	a.Bind(after)
}

// Initializing is a static method that initialises the Class that it is given, and returns it.
func (m *Machine) Initializing() *Method {
	return m.Glue(m.Known.glue, "initializing", "(Ljava/lang/Class;)Ljava/lang/Class;", func(a *cf.Asm) {
		a.LoadParams().Invoke(cf.Invokestatic, GlueClass, "ensure", takesClass).LoadParams().Op(cf.Areturn)
	})
}
