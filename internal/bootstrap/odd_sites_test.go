package bootstrap

import (
	"fmt"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

// craftedClass has a method without parameters for each odd or malformed site.
func craftedClass(release int) []byte {
	c := &crafter{poolCount: 1}
	c.constants()
	c.concatenations()
	c.lambdas()
	if release >= 17 {
		c.records()
		c.switches(release)
	}
	return c.bytes()
}

func (c *crafter) constants() {
	const state = "Ljava/lang/Thread$State;"
	load := func(test string, bootstrap cf.Ref, name, descriptor string, args ...uint16) {
		opcode := byte(cf.LdcW)
		if descriptor == "J" {
			opcode = cf.Ldc2W
		}
		c.method(test, descriptor, op(opcode, c.dynamic(bootstrap, name, descriptor, args...)))
	}
	load("null", nullConstant, "_", stringType)
	load("nullPrimitive", nullConstant, "_", "I")
	load("primitive", primitiveClass, "J", classType)
	load("primitiveVoid", primitiveClass, "V", classType)
	load("primitiveUnnamed", primitiveClass, "Q", classType)
	load("enum", enumConstant, "NEW", state)
	load("enumWithArgument", enumConstant, "NEW", state, c.number(1))
	load("static", getStaticFinal, "BLOCKED", state)
	load("staticOfWrapper", getStaticFinal, "MAX_VALUE", "J")
	load("staticOfOwner", getStaticFinalIn, "MAX_PRIORITY", "I", c.class("java/lang/Thread"))
	load("staticOfString", getStaticFinalIn, "MAX_PRIORITY", "I", c.text("java/lang/Thread"))
}

func (c *crafter) concatenations() {
	concat := func(test, result string, args ...uint16) {
		c.method(test, result, []byte{cf.Iconst2}, indy(c.dynamic(makeConcatWithConstants, "_", "(I)"+result, args...)))
	}
	concat("concatNumbers", stringType, c.text("\x02\x01\x02,\x02\x02\x02"), c.number(-5), c.entry(cf.TagLong, u16(1, 0, 0, 0)),
		c.entry(cf.TagFloat, u16(0x3dcc, 0xcccd)), c.entry(cf.TagDouble, u16(0x4450, 0, 0, 0)), c.text("\x01"))
	concat("concatMissingConstant", stringType, c.text("\x01\x02"))
	concat("concatSpareConstant", stringType, c.text("\x01"), c.number(1))
	concat("concatMissingArgument", stringType, c.text("\x01\x01"))
	concat("concatNoRecipe", stringType)
	concat("concatResult", "I", c.text("\x01"))
	c.method("concatPlain", stringType, []byte{cf.Iconst1, cf.Lconst1, cf.AconstNull}, indy(c.dynamic(makeConcat, "_", "(ZJ[C)"+stringType)))
	c.method("concatNothing", stringType, indy(c.dynamic(makeConcat, "_", "()"+stringType)))
}

func (c *crafter) lambdas() {
	const supplier = "java/util/function/Supplier"
	erased := c.methodType("()" + objectType)
	separator := c.handle(cf.RefInvokeStatic, method("java/lang/System", "lineSeparator", "()"+stringType))
	get := op(cf.Invokeinterface, c.member(cf.Ref{Class: supplier, Name: "get", Descriptor: "()" + objectType, Interface: true}))
	supply := func(test string, bootstrap cf.Ref, args ...uint16) {
		c.method(test, objectType, indy(c.dynamic(bootstrap, "get", "()"+typeOf(supplier), args...)), get, []byte{1, 0})
	}
	supply("lambdaRepeatedMarker", altMetafactory, erased, separator, erased, c.number(flagMarkers), c.number(1), c.class(supplier))
	supply("lambdaClassMarker", altMetafactory, erased, separator, erased, c.number(flagMarkers), c.number(1), c.class(stringClass))
	supply("lambdaHugeCount", altMetafactory, erased, separator, erased, c.number(flagBridges), c.number(1000))
	supply("lambdaTooFew", metafactory, erased, separator)
	supply("lambdaTooMany", metafactory, erased, separator, erased, erased)
	supply("lambdaArity", metafactory, erased, separator, c.methodType("(I)"+objectType))
	supply("lambdaVoid", metafactory, erased, c.handle(cf.RefInvokeStatic, method("java/lang/Thread", "yield", "()V")), erased)
	supply("lambdaField", metafactory, erased, c.handle(cf.RefGetStatic, method("java/io/File", "separator", stringType)), erased)
	supply("lambdaBoxing", metafactory, erased, c.handle(cf.RefInvokeStatic, method("java/lang/System", "nanoTime", "()J")), c.methodType("()"+stringType))

	const stream = "java/io/ObjectOutputStream"
	c.method("lambdaAccidentallySerializable", objectType,
		op(cf.New, c.class(stream)), []byte{cf.Dup},
		op(cf.Invokestatic, c.member(method("java/io/OutputStream", "nullOutputStream", "()Ljava/io/OutputStream;"))),
		op(cf.Invokespecial, c.member(method(stream, "<init>", "(Ljava/io/OutputStream;)V"))),
		indy(c.dynamic(metafactory, "get", "()Ljava/security/Key;", erased, separator, erased)),
		op(cf.Invokevirtual, c.member(method(stream, "writeObject", "("+objectType+")V"))), []byte{cf.AconstNull})
}

func (c *crafter) records() {
	call := func(test, name, result, names string) {
		c.method(test, result, []byte{cf.AconstNull}, indy(c.dynamic(objectMethods, name, "(LCrafted;)"+result, c.class("Crafted"), c.text(names))))
	}
	call("recordEmpty", "toString", stringType, "")
	call("recordNames", "toString", stringType, "a;b")
	call("recordType", "hashCode", "J", "")
	call("recordMethod", "size", "I", "")
}

func (c *crafter) switches(release int) {
	const state = "java/lang/Thread$State"
	selectors := map[string][]byte{
		"null":   {cf.AconstNull},
		"string": op(cf.LdcW, c.text("NEW")),
		"enum":   op(cf.Getstatic, c.member(method(state, "NEW", typeOf(state)))),
		"long":   append([]byte{cf.Lconst1}, op(cf.Invokestatic, c.member(method("java/lang/Long", "valueOf", "(J)Ljava/lang/Long;")))...),
		"char":   append([]byte{cf.Iconst1}, op(cf.Invokestatic, c.member(method("java/lang/Character", "valueOf", "(C)Ljava/lang/Character;")))...),
	}
	scan := func(test, selector string, site uint16, labels int) {
		first := 0
		if release >= checkedRestartRelease {
			first = -1
		}
		for restart := first; restart <= labels+1; restart++ {
			c.method(fmt.Sprint(test, "_", selector, "_", restart), "I", selectors[selector], []byte{cf.Bipush, byte(restart)}, indy(site))
		}
	}
	onObject, onState := "("+objectType+"I)I", "("+typeOf(state)+"I)I"
	labels := []uint16{c.number(1), c.text("NEW"), c.class(numberClass), c.class(objectClass), c.number(1)}
	if release >= enumLabelRelease {
		describe := func(class, name string) uint16 {
			return c.dynamic(invokeHandle, "_", enumDescType, c.handle(cf.RefInvokeStatic, enumDescOf),
				c.dynamic(invokeHandle, "_", classDescType, c.handle(cf.RefInvokeStatic, classDescOf), c.text(class)), c.text(name))
		}
		present := describe("java.lang.Thread$State", "NEW")
		labels = append(labels, describe("java.lang.Thread$State", "LOST"), describe("java.time.Month", "NEW"), present)
		c.method("enumDesc", enumDescType, op(cf.LdcW, present))
	}
	site := c.dynamic(typeSwitch, "_", onObject, labels...)
	for _, selector := range []string{"null", "string", "enum", "long", "char"} {
		scan("typeSwitch", selector, site, len(labels))
	}
	scan("enumSwitch", "enum", c.dynamic(enumSwitch, "_", onState, c.text("LOST"), c.text("NEW"), c.class(state)), 3)
	scan("emptySwitch", "string", c.dynamic(typeSwitch, "_", onObject), 0)
	scan("badLabel", "string", c.dynamic(typeSwitch, "_", onObject, c.methodType("()V")), 0)
	scan("badEnumLabel", "enum", c.dynamic(enumSwitch, "_", onState, c.class(stringClass)), 0)
}
