package bootstrap

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

// The flags of altMetafactory.
const (
	flagSerializable = 1 << iota
	flagMarkers
	flagBridges
)

// lambda is what a call of the metafactory asks for.
type lambda struct {
	captures     []string
	interfaces   []string // the functional interface, then the markers
	descriptors  []string // of the interface's method, then of its bridges
	instantiated string   // the method's descriptor after substituting type arguments
	serializable bool

	kind       uint8
	impl       cf.Ref
	implParams []string // with the receiver, if there is one
	implResult string
}

func (l *linker) lambda() error {
	f, err := l.decodeLambda()
	if err != nil {
		return err
	}
	if err := l.checkLambda(f); err != nil {
		return err
	}
	inherits := l.inheritsSerializable(f.interfaces)
	if f.serializable && inherits != yes {
		f.interfaces = append(f.interfaces, serializableClass)
	}

	entry := l.begin("Lambda", l.descriptor, f.interfaces...)
	constructor := "(" + strings.Join(f.captures, "") + ")V"
	entry.Type(cf.New, l.className).Op(cf.Dup).LoadParams().
		Invoke(cf.Invokespecial, l.className, "<init>", constructor).Op(cf.Areturn)
	l.storeCaptures(l.builder.Method(cf.AccPrivate, "<init>", constructor), f)
	access := uint16(cf.AccPublic)
	for _, descriptor := range f.descriptors {
		l.forward(l.builder.Method(access, l.name, descriptor), f, descriptor)
		if l.release < 17 || l.release > 21 { // in between, the JDK does not mark its bridges
			access |= cf.AccBridge
		}
	}
	if f.serializable {
		l.writeReplace(f)
	} else if inherits != no {
		l.refuseSerialization()
	}
	l.site.Constant = len(f.captures) == 0
	return nil
}

func (l *linker) decodeLambda() (*lambda, error) {
	captures, result := cf.SplitDescriptor(l.descriptor)
	if !strings.HasPrefix(result, "L") {
		return nil, fmt.Errorf("%s is not an interface", cf.JavaName(result))
	}
	f := &lambda{captures: captures, interfaces: []string{classOf(result)}, descriptors: []string{l.args.methodType()}}
	f.kind, f.impl = l.args.handle()
	f.instantiated = l.args.methodType()
	if l.bootstrap == altMetafactory {
		flags := l.args.number()
		f.serializable = flags&flagSerializable != 0
		if flags&flagMarkers != 0 {
			for _, marker := range l.args.counted(l.args.class) {
				if !slices.Contains(f.interfaces, marker) {
					f.interfaces = append(f.interfaces, marker)
				}
			}
		}
		if flags&flagBridges != 0 {
			f.descriptors = append(f.descriptors, l.args.counted(l.args.methodType)...)
		}
	}
	if err := l.args.end(); err != nil {
		return nil, err
	}
	if f.kind < cf.RefInvokeVirtual {
		return nil, fmt.Errorf("the implementation %s is a field", f.impl.Name)
	}
	f.implParams, f.implResult = cf.SplitDescriptor(f.impl.Descriptor)
	if f.kind == cf.RefNewInvokeSpecial {
		f.implResult = typeOf(f.impl.Class)
	} else if f.hasReceiver() {
		f.implParams = slices.Insert(f.implParams, 0, typeOf(f.impl.Class))
	}
	return f, nil
}

func (f *lambda) hasReceiver() bool {
	return f.kind != cf.RefInvokeStatic && f.kind != cf.RefNewInvokeSpecial
}

func captureName(i int) string { return "arg$" + strconv.Itoa(i+1) }

func (l *linker) storeCaptures(a *cf.Asm, f *lambda) {
	a.Op(cf.Aload0).Invoke(cf.Invokespecial, objectClass, "<init>", "()V")
	slot := 1
	for i, capture := range f.captures {
		l.builder.Field(cf.AccPrivate|cf.AccFinal, captureName(i), capture)
		a.Op(cf.Aload0).Load(capture, slot).Field(cf.Putfield, l.className, captureName(i), capture)
		slot += cf.Slots(capture)
	}
	a.Op(cf.Return)
}

func (l *linker) loadCapture(a *cf.Asm, f *lambda, i int) *cf.Asm {
	return a.Op(cf.Aload0).Field(cf.Getfield, l.className, captureName(i), f.captures[i])
}

// forward writes an interface method that calls the implementation.
func (l *linker) forward(a *cf.Asm, f *lambda, descriptor string) {
	if f.kind == cf.RefNewInvokeSpecial {
		a.Type(cf.New, f.impl.Class).Op(cf.Dup)
	}
	for i, capture := range f.captures {
		// Only a receiver's type can differ. Nothing else has checked that it is a subtype.
		cast(l.loadCapture(a, f, i), capture, f.implParams[i])
	}
	params, result := cf.SplitDescriptor(descriptor)
	instantiated, _ := cf.SplitDescriptor(f.instantiated)
	slot := 1
	for i, param := range params {
		cast(a.Load(param, slot), param, instantiated[i])
		convert(a, instantiated[i], f.implParams[len(f.captures)+i])
		slot += cf.Slots(param)
	}
	a.InvokeRef(l.invocation(f), f.impl)
	convert(a, f.implResult, result)
	a.Return(result)
}

func (l *linker) invocation(f *lambda) byte {
	switch f.kind {
	case cf.RefInvokeStatic:
		return cf.Invokestatic
	case cf.RefInvokeVirtual:
		return cf.Invokevirtual
	case cf.RefInvokeInterface:
		return cf.Invokeinterface
	}
	// Invokespecial may name only the current class's own interfaces, and a private method
	// cannot be overridden anyway.
	if f.impl.Interface && f.impl.Class == l.caller.Name {
		if m := declared(l.caller, f.impl); m != nil && m.Access&cf.AccPrivate != 0 {
			return cf.Invokeinterface
		}
	}
	return cf.Invokespecial
}
