package bootstrap

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

const (
	classDescClass = "java/lang/constant/ClassDesc"
	enumDescClass  = "java/lang/Enum$EnumDesc"
	classDescType  = "L" + classDescClass + ";"
	enumDescType   = "L" + enumDescClass + ";"
)

var (
	classDescOf = cf.Ref{Class: classDescClass, Name: "of", Descriptor: "(" + stringType + ")" + classDescType, Interface: true}
	enumDescOf  = method(enumDescClass, "of", "("+classDescType+stringType+")"+enumDescType)
)

type constantKind int

const (
	opaqueConstant    constantKind = iota // a method type or a method handle
	nullReference                         // no other field
	stringConstant                        // name
	numberConstant                        // descriptor, bits
	classConstant                         // descriptor, perhaps of a primitive type
	staticField                           // owner, name, descriptor
	enumValue                             // owner, name
	classDescConstant                     // owner
	enumDescConstant                      // owner, name
)

// constant is a loadable constant, decoded without running Java.
type constant struct {
	kind                    constantKind
	owner, name, descriptor string
	bits                    uint64
}

// maxNesting is that of a name in a ClassDesc in an EnumDesc. It also stops cycles.
const maxNesting = 2

var numberTypes = map[cf.Tag]string{cf.TagInteger: "I", cf.TagLong: "J", cf.TagFloat: "F", cf.TagDouble: "D"}

func (l *linker) remainingConstants() (list []constant) {
	for l.args.more() {
		c, err := l.decodeConstant(l.args.next(), 0)
		l.args.fail(err)
		list = append(list, c)
	}
	return list
}

func (l *linker) decodeConstant(index uint16, depth int) (constant, error) {
	pool := l.caller.Pool
	switch tag := pool.Tag(index); tag {
	case cf.TagString:
		return constant{kind: stringConstant, name: pool.String(index)}, nil
	case cf.TagInteger, cf.TagLong, cf.TagFloat, cf.TagDouble:
		return constant{kind: numberConstant, descriptor: numberTypes[tag], bits: pool.Bits(index)}, nil
	case cf.TagClass:
		return constant{kind: classConstant, descriptor: typeOf(pool.ClassName(index))}, nil
	case cf.TagDynamic:
		if depth >= maxNesting {
			return constant{}, errUnknown
		}
		c, err := decodeCall(l.caller, index)
		if err != nil {
			return constant{}, err
		}
		return l.evaluate(&c, depth)
	}
	return constant{}, nil
}

// evaluate works out what a method of ConstantBootstraps would return.
func (l *linker) evaluate(c *call, depth int) (constant, error) {
	value := constant{name: c.name, descriptor: c.descriptor}
	var fits bool
	switch c.bootstrap {
	case nullConstant:
		value.kind, fits = nullReference, !isPrimitive(c.descriptor)
	case primitiveClass:
		_, fits = primitives[c.name]
		value.kind, value.descriptor, fits = classConstant, c.name, fits && c.descriptor == classType
	case enumConstant:
		value.kind, value.owner, fits = enumValue, classOf(c.descriptor), !isPrimitive(c.descriptor)
	case getStaticFinal:
		value.kind, value.owner, fits = staticField, classOf(c.descriptor), true
		if isPrimitive(c.descriptor) {
			value.owner = primitives[c.descriptor].wrapper
		}
	case getStaticFinalIn:
		value.kind, value.owner, fits = staticField, c.args.class(), true
	case invokeHandle:
		return l.evaluateDescription(c, depth)
	default:
		return constant{}, errUnknown
	}
	if !fits {
		return constant{}, fmt.Errorf("%s cannot make %s of type %s", c.bootstrap.Name, c.name, cf.JavaName(c.descriptor))
	}
	return value, c.args.end()
}

// evaluateDescription decodes the calls with which javac names an enum constant in a switch.
func (l *linker) evaluateDescription(c *call, depth int) (constant, error) {
	kind, factory := c.args.handle()
	if c.args.err != nil {
		return constant{}, c.args.err
	}
	isClass := factory == classDescOf && c.descriptor == classDescType
	isEnum := factory == enumDescOf && c.descriptor == enumDescType
	if kind != cf.RefInvokeStatic || !isClass && !isEnum || l.release < 12 {
		return constant{}, errUnknown
	}
	if isClass {
		name := c.args.text()
		if err := c.args.end(); err != nil {
			return constant{}, err
		}
		if strings.ContainsAny(name, ";[/") || slices.Contains(strings.Split(name, "."), "") {
			return constant{}, fmt.Errorf("%q is not the name of a class", name)
		}
		return constant{kind: classDescConstant, owner: strings.ReplaceAll(name, ".", "/")}, nil
	}
	class, err := l.decodeConstant(c.args.next(), depth+1)
	c.args.fail(err)
	if class.kind == staticField {
		c.args.fail(errUnknown)
	} else if class.kind != classDescConstant {
		c.args.fail(errors.New("the class of an EnumDesc is not a ClassDesc"))
	}
	name := c.args.text()
	return constant{kind: enumDescConstant, owner: class.owner, name: name}, c.args.end()
}

func (c constant) pushNumber(a *cf.Asm) {
	switch c.descriptor {
	case "J":
		a.Long(int64(c.bits))
	case "F":
		a.Float(math.Float32frombits(uint32(c.bits)))
	case "D":
		a.Double(math.Float64frombits(c.bits))
	default:
		a.Int(int32(c.bits))
	}
}

func (l *linker) dynamicConstant() error {
	c, err := l.evaluate(&l.call, 0)
	if err != nil {
		return err
	}
	a := l.begin("Constant", "()"+l.descriptor)
	switch c.kind {
	case classConstant:
		a.Field(cf.Getstatic, primitives[c.descriptor].wrapper, "TYPE", classType)
	case staticField:
		a.Field(cf.Getstatic, c.owner, c.name, c.descriptor)
	case enumValue:
		a.Class(c.owner).String(c.name).
			Invoke(cf.Invokestatic, enumClass, "valueOf", "("+classType+stringType+")L"+enumClass+";").Type(cf.Checkcast, c.owner)
	case classDescConstant, enumDescConstant:
		a.String(strings.ReplaceAll(c.owner, "/", ".")).InvokeRef(cf.Invokestatic, classDescOf)
		if c.kind == enumDescConstant {
			a.String(c.name).InvokeRef(cf.Invokestatic, enumDescOf)
		}
	default:
		a.Op(cf.AconstNull)
	}
	a.Return(l.descriptor)
	return nil
}
