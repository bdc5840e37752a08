package invoke

import (
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// silentRegions lists the code that builds handles and fills their caches. None of it may be on
// the stack while a handle's target runs, since a target in the JDK would then be silent too.
var silentRegions = map[string]string{
	"BoundMethodHandle":                   "rebind",
	"CallSite":                            "makeDynamicInvoker makeUninitializedCallSite",
	"ClassSpecializer":                    "*",
	"DelegatingMethodHandle":              "<init> makeReinvokerForm",
	"DirectMethodHandle":                  "make ensureInitialized",
	"InfoFromMemberName":                  "*",
	"InnerClassLambdaMetafactory":         "*",
	"Invokers":                            "checkExactType checkGenericType checkVarHandleGenericType checkVarHandleExactType exactInvoker genericInvoker basicInvoker spreadInvoker",
	"LambdaForm$NamedFunction":            "resolvedHandle invoker",
	"LambdaFormEditor":                    "*",
	"MemberName":                          "*",
	"MethodHandle":                        "asType asSpreader asCollector asVarargsCollector asFixedArity withVarargs bindTo updateForm",
	"MethodHandleImpl":                    "getConstantHandle getFunction",
	"MethodHandleImpl$AsVarargsCollector": "asTypeUncached",
	"MethodHandleNatives":                 "findMethodHandleType linkMethod linkMethodHandleConstant linkCallSite linkDynamicConstant",
	"MethodHandleProxies":                 "asInterfaceInstance",
	"MethodHandles":                       "*",
	"MethodHandles$Lookup":                lookups,
	"MethodType":                          "*",
	"StringConcatFactory":                 "makeConcat makeConcatWithConstants",
	"VarForm":                             "*",
	"VarHandle":                           "accessModeType getMethodHandle toMethodHandle isAccessModeSupported",
}

// lookups leaves out the methods that define, load or initialise classes, whose order a program can see.
const lookups = "<init> in dropLookupMode bind revealDirect findStatic findVirtual findConstructor findSpecial " +
	"findGetter findSetter findStaticGetter findStaticSetter findVarHandle findStaticVarHandle " +
	"unreflect unreflectSpecial unreflectConstructor unreflectGetter unreflectSetter unreflectVarHandle"

func registerBookkeeping(l *vm.Library) {
	for class, methods := range silentRegions {
		l.Class(pkg + class).Silent(methods)
	}
	// The JDK counts calls and branches to guide a compiler. The counts would make every state new.
	l.Class(pkg+"Invokers").Native("checkCustomized", host.Nothing)
	l.Class(pkg+"MethodHandleImpl").Native("profileBoolean makeBlockInliningWrapper", func(c *vm.Call) { c.Return(c.Arg(0)) })
}
