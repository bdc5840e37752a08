package bootstrap

import (
	"errors"
	"fmt"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

const (
	lookupAndName  = "(Ljava/lang/invoke/MethodHandles$Lookup;" + stringType
	sitePrefix     = lookupAndName + methodTypeType
	siteResult     = ")Ljava/lang/invoke/CallSite;"
	constantPrefix = lookupAndName + classType

	lambdaFactory     = "java/lang/invoke/LambdaMetafactory"
	concatFactory     = "java/lang/invoke/StringConcatFactory"
	switchFactory     = "java/lang/runtime/SwitchBootstraps"
	constantFactory   = "java/lang/invoke/ConstantBootstraps"
	variableArguments = "[" + objectType
)

// The bootstrap methods that this package stands in for.
var (
	metafactory             = method(lambdaFactory, "metafactory", sitePrefix+methodTypeType+handleType+methodTypeType+siteResult)
	altMetafactory          = method(lambdaFactory, "altMetafactory", sitePrefix+variableArguments+siteResult)
	makeConcat              = method(concatFactory, "makeConcat", sitePrefix+siteResult)
	makeConcatWithConstants = method(concatFactory, "makeConcatWithConstants", sitePrefix+stringType+variableArguments+siteResult)
	typeSwitch              = method(switchFactory, "typeSwitch", sitePrefix+variableArguments+siteResult)
	enumSwitch              = method(switchFactory, "enumSwitch", sitePrefix+variableArguments+siteResult)
	objectMethods           = method("java/lang/runtime/ObjectMethods", "bootstrap",
		lookupAndName+"Ljava/lang/invoke/TypeDescriptor;"+classType+stringType+"["+handleType+")"+objectType)

	nullConstant     = method(constantFactory, "nullConstant", constantPrefix+")"+objectType)
	primitiveClass   = method(constantFactory, "primitiveClass", constantPrefix+")"+classType)
	enumConstant     = method(constantFactory, "enumConstant", constantPrefix+")Ljava/lang/Enum;")
	getStaticFinal   = method(constantFactory, "getStaticFinal", constantPrefix+")"+objectType)
	getStaticFinalIn = method(constantFactory, "getStaticFinal", constantPrefix+classType+")"+objectType)
	invokeHandle     = method(constantFactory, "invoke", constantPrefix+handleType+variableArguments+")"+objectType)
)

func method(class, name, descriptor string) cf.Ref {
	return cf.Ref{Class: class, Name: name, Descriptor: descriptor}
}

// call is the call of a bootstrap method that a pool entry asks for.
type call struct {
	bootstrap        cf.Ref
	name, descriptor string
	args             arguments
}

func decodeCall(caller *cf.Class, index uint16) (call, error) {
	if tag := caller.Pool.Tag(index); tag != cf.TagDynamic && tag != cf.TagInvokeDynamic {
		return call{}, fmt.Errorf("constant %d of %s is not dynamic", index, caller.Name)
	}
	row, name, descriptor := caller.Pool.Dynamic(index)
	handle, args := caller.Bootstrap(row)
	kind, bootstrap := caller.Pool.MethodHandle(handle)
	if kind == 0 {
		return call{}, fmt.Errorf("%s has no bootstrap method %d", caller.Name, row)
	}
	if kind != cf.RefInvokeStatic {
		return call{}, errUnknown
	}
	return call{bootstrap, name, descriptor, arguments{pool: caller.Pool, rest: args}}, nil
}

// arguments reads static arguments in order. After a failure it yields zero values, and end
// reports the failure.
type arguments struct {
	pool cf.Pool
	rest []uint16
	err  error
}

func (r *arguments) more() bool { return r.err == nil && len(r.rest) > 0 }

func (r *arguments) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

// next returns the pool index of an argument of any kind.
func (r *arguments) next() uint16 {
	if !r.more() {
		r.fail(errors.New("too few arguments"))
		return 0
	}
	index := r.rest[0]
	r.rest = r.rest[1:]
	return index
}

func (r *arguments) expect(tag cf.Tag, what string) uint16 {
	index := r.next()
	switch r.pool.Tag(index) {
	case tag:
		return index
	case cf.TagDynamic: // it may well evaluate to the right kind of value
		r.fail(errUnknown)
	default:
		r.fail(fmt.Errorf("argument at constant %d is not %s", index, what))
	}
	return 0
}

func (r *arguments) text() string  { return r.pool.String(r.expect(cf.TagString, "a string")) }
func (r *arguments) class() string { return r.pool.ClassName(r.expect(cf.TagClass, "a class")) }
func (r *arguments) number() int32 { return int32(r.pool.Bits(r.expect(cf.TagInteger, "an int"))) }

func (r *arguments) methodType() string {
	return r.pool.MethodType(r.expect(cf.TagMethodType, "a method type"))
}

func (r *arguments) handle() (uint8, cf.Ref) {
	return r.pool.MethodHandle(r.expect(cf.TagMethodHandle, "a method handle"))
}

// counted reads a count, and then that many arguments.
func (r *arguments) counted(read func() string) (list []string) {
	count := r.number()
	if count < 0 {
		r.fail(fmt.Errorf("the count %d is negative", count))
	}
	for ; count > 0 && r.err == nil; count-- {
		list = append(list, read())
	}
	return list
}

func (r *arguments) end() error {
	if r.more() {
		return errors.New("too many arguments")
	}
	return r.err
}
