// Method handles of every kind, the combinators, call sites, and the JDK's bootstrap methods called directly.
// expect: output
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.*;
import java.util.*;
import java.util.function.*;

public class HandleCombinators {
    interface Attempt { Object run() throws Throwable; }

    interface Named { default String name() { return "default"; } }

    static class Base implements Named {
        @Override public String toString() { return "base"; }
    }

    static class Late {
        static { System.out.println("Late is initialised"); }
        static int one() { return 1; }
    }

    static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

    static void show(Attempt attempt) {
        try {
            System.out.println(attempt.run());
        } catch (Throwable t) {
            System.out.println(t.getClass().getName());
        }
    }

    static MethodHandle own(String name, Class<?> result, Class<?>... params) throws ReflectiveOperationException {
        return LOOKUP.findStatic(HandleCombinators.class, name, methodType(result, params));
    }

    static long add(long sum, int i) { return sum + i; }
    static int divide(int a, int b) { return a / b; }
    static int cleanUp(Throwable t, int result) { System.out.println("finally " + (t != null)); return -result; }
    static String mixed(byte b, double d, char c, float f, boolean z, long j) { return b + " " + d + c + f + z + j; }
    static String caller() { return new Throwable().getStackTrace()[1].getMethodName(); }
    private String secret(int n) { return "secret " + n; }

    public static void main(String[] args) throws Throwable {
        MethodHandle divide = own("divide", int.class, int.class, int.class);
        show(() -> LOOKUP.findVirtual(Base.class, "name", methodType(String.class)).invoke(new Base()));
        show(() -> LOOKUP.findVirtual(Named.class, "toString", methodType(String.class)).invoke(new Base()));
        show(() -> LOOKUP.findVirtual(Named.class, "name", methodType(String.class)).invoke(null));
        show(() -> ((int[]) LOOKUP.findVirtual(int[].class, "clone", methodType(Object.class)).invoke(new int[3])).length);
        show(() -> LOOKUP.findStatic(Base.class, "toString", methodType(String.class)));
        show(() -> LOOKUP.findVirtual(String.class, "isLatin1", methodType(boolean.class)));
        show(() -> LOOKUP.unreflectConstructor(Base.class.getDeclaredConstructor()).invoke());
        show(() -> LOOKUP.unreflect(List.class.getMethod("size")).invoke(List.of(1, 2)));
        show(() -> LOOKUP.unreflectGetter(Integer.class.getField("MAX_VALUE")).invoke());
        show(() -> LOOKUP.revealDirect(divide).reflectAs(java.lang.reflect.Method.class, LOOKUP));
        show(() -> LOOKUP.findStatic(Class.class, "forName", methodType(Class.class, String.class)).invoke("HandleCombinators$Base"));
        MethodHandle late = LOOKUP.findStatic(Late.class, "one", methodType(int.class));
        System.out.println("found");
        System.out.println((int) late.invokeExact() + (String) own("caller", String.class).invokeExact());

        MethodHandle mixed = own("mixed", String.class, byte.class, double.class, char.class, float.class, boolean.class, long.class);
        show(() -> MethodHandles.insertArguments(mixed, 1, 2.5, 'c', 1.5f).invokeWithArguments((byte) -1, true, 7));
        show(() -> MethodHandles.explicitCastArguments(divide, methodType(byte.class, double.class, long.class)).invoke(600.5, 2));
        MethodHandle caught = MethodHandles.catchException(divide, ArithmeticException.class,
            MethodHandles.dropArguments(MethodHandles.constant(int.class, -1), 0, ArithmeticException.class));
        show(() -> caught.invoke(1, 0) + " " + caught.invoke(6, 2));
        MethodHandle guarded = MethodHandles.tryFinally(divide, own("cleanUp", int.class, Throwable.class, int.class));
        show(() -> guarded.invoke(6, 3));
        show(() -> guarded.invoke(6, 0));
        show(() -> MethodHandles.countedLoop(MethodHandles.constant(int.class, 300), null, own("add", long.class, long.class, int.class)).invoke());
        MethodHandle either = MethodHandles.guardWithTest(MethodHandles.identity(boolean.class), MethodHandles.empty(methodType(long.class, boolean.class)),
            MethodHandles.dropArguments(MethodHandles.throwException(long.class, Error.class).bindTo(new Error()), 0, boolean.class));
        show(() -> either.invoke(true));
        show(() -> either.invoke(false));
        show(() -> MethodHandles.permuteArguments(divide, divide.type(), 1, 0).asSpreader(int[].class, 2).invoke(new int[] {2, 8}));
        show(() -> MethodHandles.arrayElementGetter(long[].class).invoke(MethodHandles.arrayConstructor(long[].class).invoke(2), 1));
        show(() -> LOOKUP.findStatic(Arrays.class, "asList", methodType(List.class, Object[].class)).invoke(1, "b", 'c'));
        show(() -> MethodHandles.exactInvoker(divide.type()).invoke(divide, 9, 3));
        show(() -> LOOKUP.findVirtual(MethodHandle.class, "invoke", methodType(long.class, int.class, short.class)).invoke(divide, 9, (short) 2));

        for (CallSite site : List.of(new MutableCallSite(late), new VolatileCallSite(late), new ConstantCallSite(late))) {
            MethodHandle invoker = site.dynamicInvoker();
            show(() -> {
                int before = (int) invoker.invokeExact();
                site.setTarget(MethodHandles.constant(int.class, 2));
                return before + " " + (int) invoker.invokeExact();
            });
        }

        MethodHandle secret = LOOKUP.findVirtual(HandleCombinators.class, "secret", methodType(String.class, int.class));
        CallSite lambda = LambdaMetafactory.metafactory(LOOKUP, "apply", methodType(IntFunction.class, HandleCombinators.class),
            methodType(Object.class, int.class), secret, methodType(String.class, int.class));
        show(() -> ((IntFunction<?>) lambda.getTarget().invoke(new HandleCombinators())).apply(4));
        show(() -> StringConcatFactory.makeConcatWithConstants(LOOKUP, "concat", methodType(String.class, int.class, Object.class), "<\1,\1>").getTarget().invoke(1, "x"));
        show(() -> MethodHandleProxies.asInterfaceInstance(IntBinaryOperator.class, divide).applyAsInt(8, 4));
    }
}
