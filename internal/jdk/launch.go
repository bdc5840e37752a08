package jdk

import (
	"fmt"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

const (
	classicMain = "([Ljava/lang/String;)V"
	// instanceMains is the release from which main need be neither static nor public, nor take arguments.
	instanceMains = 25
)

// Launch makes a booted machine's main thread run a class, as the java command does. It must run
// under the machine's Guarded.
func Launch(m *vm.Machine, name string, args []string) {
	var class *vm.Class
	if thrown := m.Catch(func() {
		class = m.Load(m.Loader(vm.AppLoader), strings.ReplaceAll(name, ".", "/"))
		m.Verify(class)
	}); thrown != 0 {
		reason := m.ClassOf(thrown).JavaName() + ": " + m.String(m.RefField(thrown, "detailMessage"))
		panic(&verdict.InputError{Text: fmt.Sprintf("the main class %s cannot be loaded (%s); compile it again, and check --classpath", name, reason)})
	}
	main := findMain(class, m.JDK.Release)
	if entry := host.Of(m).Entry; entry != "" {
		main = findEntry(class, entry)
	}
	if main == nil {
		panic(&verdict.InputError{Text: fmt.Sprintf("%s has no main method to run; give it one: public static void main(String[] args)", name)})
	}
	m.Launch(m.Glue(class, "launch", "()V", func(a *cf.Asm) {
		call := byte(cf.Invokestatic)
		if main.IsStatic() {
			a.Class(class.Name).Invoke(cf.Invokestatic, vm.GlueClass, "ensure", "(Ljava/lang/Class;)V")
		} else {
			call = cf.Invokevirtual
			a.Type(cf.New, class.Name).Op(cf.Dup).Invoke(cf.Invokespecial, class.Name, "<init>", "()V")
		}
		if main.Descriptor == classicMain {
			a.Int(int32(len(args))).Type(cf.Anewarray, "java/lang/String")
			for i, arg := range args {
				// An argument is not interned.
				a.Op(cf.Dup).Int(int32(i)).Type(cf.New, "java/lang/String").Op(cf.Dup).String(m.Symbol(m.NewString(arg)))
				a.Invoke(cf.Invokespecial, "java/lang/String", "<init>", "(Ljava/lang/String;)V").Op(cf.Aastore)
			}
		}
		a.Invoke(call, class.Name, main.Name, main.Descriptor).Op(cf.Return)
	}))
}

// findEntry finds a static method by its name, which may be followed by a descriptor.
func findEntry(class *vm.Class, entry string) *vm.Method {
	name, _, _ := strings.Cut(entry, "(")
	for _, descriptor := range []string{classicMain, "()V"} {
		if method := class.FindMethod(name, descriptor); method != nil && method.IsStatic() && (entry == name || entry == name+descriptor) {
			return method
		}
	}
	panic(&verdict.InputError{Text: fmt.Sprintf("%s has no entry method %q; name a static void method that takes a String[] or nothing", class.JavaName(), entry)})
}

func findMain(class *vm.Class, release int) *vm.Method {
	main := class.FindMethod("main", classicMain)
	if main != nil && main.IsStatic() && main.Is(cf.AccPublic) {
		return main
	}
	if release < instanceMains {
		return nil
	}
	if main == nil || main.Is(cf.AccPrivate) {
		main = class.FindMethod("main", "()V")
	}
	if main == nil || main.Is(cf.AccPrivate) || !main.IsStatic() && class.Declared("<init>", "()V") == nil {
		return nil
	}
	return main
}
