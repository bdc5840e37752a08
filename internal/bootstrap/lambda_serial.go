package bootstrap

import cf "github.com/sojourner-mc/sojourner/internal/classfile"

// writeReplace makes the lambda serialize as a SerializedLambda.
func (l *linker) writeReplace(f *lambda) {
	const (
		serialized  = "java/lang/invoke/SerializedLambda"
		threeNames  = stringType + stringType + stringType
		constructor = "(" + classType + threeNames + "I" + threeNames + stringType + "[" + objectType + ")V"
	)
	kind, owner := f.kind, f.impl.Class
	if c := l.declaringClass(f.impl); c != nil {
		owner = c.Name
		if kind == cf.RefInvokeVirtual || kind == cf.RefInvokeInterface {
			kind = cf.RefInvokeVirtual
			if c.Access&cf.AccInterface != 0 {
				kind = cf.RefInvokeInterface
			}
		}
	}
	a := l.builder.Method(cf.AccPrivate|cf.AccFinal, "writeReplace", "()"+objectType)
	a.Type(cf.New, serialized).Op(cf.Dup).Class(l.caller.Name).
		String(f.interfaces[0]).String(l.name).String(f.descriptors[0]).
		Int(int32(kind)).String(owner).String(f.impl.Name).String(f.impl.Descriptor).
		String(f.instantiated).
		Int(int32(len(f.captures))).Type(cf.Anewarray, objectClass)
	for i, capture := range f.captures {
		l.loadCapture(a.Op(cf.Dup).Int(int32(i)), f, i).Box(capture).Op(cf.Aastore)
	}
	a.Invoke(cf.Invokespecial, serialized, "<init>", constructor).Op(cf.Areturn)
}

// refuseSerialization is for a lambda that inherits Serializable without having asked for it.
func (l *linker) refuseSerialization() {
	const refusal = "java/io/NotSerializableException"
	for _, m := range [...]struct{ name, descriptor string }{
		{"writeObject", "(Ljava/io/ObjectOutputStream;)V"},
		{"readObject", "(Ljava/io/ObjectInputStream;)V"},
	} {
		l.builder.Method(cf.AccPrivate|cf.AccFinal, m.name, m.descriptor).
			Type(cf.New, refusal).Op(cf.Dup).String("Non-serializable lambda").
			Invoke(cf.Invokespecial, refusal, "<init>", "("+stringType+")V").Op(cf.Athrow)
	}
}
