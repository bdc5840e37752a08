package swing

import (
	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

const object = "Ljava/lang/Object;"

// registerInternals gives the model the private members of the JDK's classes.
func registerInternals(l *vm.Library) {
	l.Class(component).AddField("vm$firstName", object)
	l.Class(timer).AddField("vm$alarm", object)
	internals := l.Class(model+"Internals").Native("peer", newPeer)
	field := func(method string, opcode byte, class, name, descriptor string) {
		result := descriptor
		if opcode == cf.Putfield || opcode == cf.Putstatic {
			result = "V"
		}
		internals.Rewrite(method, func(a *cf.Asm) { a.LoadParams().Field(opcode, class, name, descriptor).Return(result) })
	}
	call := func(method, class, name, descriptor string) {
		_, result := cf.SplitDescriptor(descriptor)
		internals.Rewrite(method, func(a *cf.Asm) { a.LoadParams().Invoke(cf.Invokevirtual, class, name, descriptor).Return(result) })
	}
	field("name", cf.Getfield, component, "name", "Ljava/lang/String;")
	field("firstName", cf.Getfield, component, "vm$firstName", object)
	field("setFirstName", cf.Putfield, component, "vm$firstName", object)
	field("weakly", cf.Getfield, window, "weakThis", "Ljava/lang/ref/WeakReference;")
	field("owned", cf.Getfield, window, "ownedWindowList", "Ljava/util/Vector;")
	field("displayableWindows", cf.Getstatic, window, "allWindows", "Lsun/awt/util/IdentityArrayList;")
	field("modalDialogs", cf.Getstatic, "java/awt/Dialog", "modalDialogs", "Lsun/awt/util/IdentityArrayList;")
	field("setChangeCount", cf.Putfield, "java/util/AbstractList", "modCount", "I")
	field("dialogOf", cf.Getfield, "java/awt/ModalEventFilter", "modalDialog", "Ljava/awt/Dialog;")
	field("setFocusOwner", cf.Putstatic, focusing, "focusOwner", "Ljava/awt/Component;")
	field("lockOf", cf.Getfield, timer, "doPostEvent", "Ljava/lang/Runnable;")
	field("alarm", cf.Getfield, timer, "vm$alarm", object)
	field("setAlarm", cf.Putfield, timer, "vm$alarm", object)
	call("wants", component, "eventEnabled", "(Ljava/awt/AWTEvent;)Z")
	call("process", component, "processEvent", "(Ljava/awt/AWTEvent;)V")
	call("isBlocked", window, "isModalBlocked", "()Z")
	call("own", window, "addOwnedWindow", "(Ljava/lang/ref/WeakReference;)V")
	call("disown", window, "removeOwnedWindow", "(Ljava/lang/ref/WeakReference;)V")
	call("fire", timer, "fireActionPerformed", "(Ljava/awt/event/ActionEvent;)V")
}

// newPeer makes the one object that is every window's peer, and the factory of peers. It does nothing.
// Its interfaces are private to the JDK and differ between releases, so its class is made here.
func newPeer(c *vm.Call) {
	const super, framePeer, dialogPeer = "sun/awt/NullComponentPeer", "java/awt/peer/FramePeer", "java/awt/peer/DialogPeer"
	b := cf.NewBuilder("sun/awt/AbsentPeer", super, cf.AccPublic, framePeer, dialogPeer, "sun/awt/ComponentFactory")
	for _, kind := range []string{"Frame", "Dialog", "Window"} {
		b.Method(cf.AccPublic, "create"+kind, "(Ljava/awt/"+kind+";)Ljava/awt/peer/"+kind+"Peer;").Load("L", 0).Op(cf.Areturn)
	}
	written := map[string]bool{}
	for _, peer := range []string{framePeer, dialogPeer, "java/awt/peer/WindowPeer"} {
		for _, method := range c.Class(peer).File.Methods {
			if signature := method.Name + method.Descriptor; method.Access&cf.AccAbstract != 0 && !written[signature] {
				written[signature] = true
				a := b.Method(cf.AccPublic, method.Name, method.Descriptor)
				_, result := cf.SplitDescriptor(method.Descriptor)
				if result[0] == 'L' {
					a.Op(cf.AconstNull)
				} else if result != "V" {
					a.Int(0)
				}
				a.Return(result)
			}
		}
	}
	class := c.Define(c.Loader(vm.BootLoader), b.Build(), b.Bytes(), false)
	c.EnsureInitialized(class)
	c.ReturnRef(c.New(class))
}
