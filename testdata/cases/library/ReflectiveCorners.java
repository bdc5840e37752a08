// Type annotations, nests, lambdas and proxies as reflection sees them, and callers found through it.
// expect: output
import java.lang.annotation.*;
import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.Supplier;

public class ReflectiveCorners {
  @Retention(RetentionPolicy.RUNTIME) @Target(ElementType.TYPE_USE)
  @interface Unit { double scale() default 0.5; long offset() default 1L << 40; float bias() default 2f; }

  static class Sample extends @Unit(scale = 3) Object {
    List<@Unit String> names;
    @Unit(offset = 7) int size(@Unit(bias = 1) long limit) { return 0; }
  }

  public interface Open { String name(); }

  static String unit(AnnotatedType type) {
    Unit unit = type.getAnnotation(Unit.class);
    return unit.scale() + "/" + unit.offset() + "/" + unit.bias();
  }

  public static void main(String[] args) throws Exception {
    Method size = Sample.class.getDeclaredMethod("size", long.class);
    AnnotatedParameterizedType names = (AnnotatedParameterizedType) Sample.class.getDeclaredField("names").getAnnotatedType();
    System.out.println(unit(Sample.class.getAnnotatedSuperclass()) + " " + unit(names.getAnnotatedActualTypeArguments()[0]) + " "
        + unit(size.getAnnotatedReturnType()) + " " + unit(size.getAnnotatedParameterTypes()[0]));

    Supplier<String> lambda = () -> "from a lambda";
    Class<?> hidden = lambda.getClass();
    System.out.println(hidden.isSynthetic() + " " + hidden.getEnclosingClass() + " " + hidden.getAnnotations().length + " " + Supplier.class.getMethod("get").invoke(lambda));
    System.out.println((hidden.getProtectionDomain() == ReflectiveCorners.class.getProtectionDomain()) + " " + Sample.class.getNestMembers().length + " " + int[].class.getNestHost());
    System.out.println(int[].class.getMethods().length + " " + int.class.getDeclaredFields().length + " " + int[].class.getDeclaredClasses().length + " " + void.class.getAnnotations().length);

    InvocationHandler named = (proxy, method, arguments) -> method.getName();
    ClassLoader child = new ClassLoader(Open.class.getClassLoader()) { };
    Open open = (Open) Proxy.newProxyInstance(child, new Class<?>[] {Open.class}, named);
    Supplier<?> ofBoot = (Supplier<?>) Proxy.newProxyInstance(null, new Class<?>[] {Supplier.class}, named);
    System.out.println(open.name() + " " + ofBoot.get() + " " + open.getClass().getModule().isNamed() + " " + Open.class.getMethod("name").invoke(open));

    System.out.println(MethodHandles.class.getMethod("lookup").invoke(null) + " " + Class.class.getMethod("forName", String.class).invoke(null, "ReflectiveCorners$Sample"));
    try {
      MethodHandle.class.getMethod("invokeExact", Object[].class).invoke(MethodHandles.zero(int.class), (Object) new Object[0]);
    } catch (InvocationTargetException e) {
      System.out.println(e.getCause().getClass());
    }
  }
}
