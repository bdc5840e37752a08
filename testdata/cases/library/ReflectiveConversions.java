// What Field, Array, Method and Constructor widen, and what they refuse.
// expect: output
import java.lang.reflect.*;
import java.util.concurrent.Callable;

public class ReflectiveConversions {
  interface Greeter { default String greet() { return "hello"; } static int answer() { return 42; } private int secret() { return 7; } }
  static class Holder implements Greeter {
    static final Object CONSTANT = new Object();
    byte b = -3; char c = 'x'; long l = 1L << 40; float f = 1.5f; String s = "text";
    final int fixed = Integer.parseInt("1");
    static double sum(short a, long b, float c, double d) { return a + b + c + d; }
    void fail() { throw new IllegalStateException("inside"); }
  }
  static class Broken { static int value = 1 / Integer.parseInt("0"); static void touch() { } }
  abstract static class Shape { Shape() { } }

  static void show(String label, Callable<Object> action) {
    try {
      System.out.println(label + ": " + action.call());
    } catch (InvocationTargetException e) {
      System.out.println(label + ": wraps " + e.getCause());
    } catch (Exception | LinkageError e) {
      System.out.println(label + ": " + e.getClass().getName());
    }
  }

  static Field field(String name) throws Exception { return Holder.class.getDeclaredField(name); }

  public static void main(String[] args) throws Exception {
    Holder h = new Holder();
    show("widened reads", () -> field("b").getDouble(h) + " " + field("c").getInt(h) + " " + field("l").getFloat(h) + " " + field("f").getDouble(h) + " " + field("b").getShort(h));
    show("byte as char", () -> field("b").getChar(h));
    show("reference as int", () -> field("s").getInt(h));
    show("widened writes", () -> { field("l").set(h, (byte) -1); field("f").setChar(h, 'a'); return h.l + " " + h.f; });
    show("null in a primitive", () -> { field("l").set(h, null); return null; });
    show("wrong holder", () -> field("l").get("text"));
    show("no holder", () -> field("l").get(null));
    show("final", () -> { field("fixed").setInt(h, 2); return null; });
    show("final, forced", () -> { Field f = field("fixed"); f.setAccessible(true); f.setInt(h, 2); return h.fixed; });
    show("static final, forced", () -> { Field f = field("CONSTANT"); f.setAccessible(true); f.set(null, h); return null; });

    Method sum = Holder.class.getDeclaredMethod("sum", short.class, long.class, float.class, double.class);
    show("widened arguments", () -> sum.invoke(null, (byte) -1, 'a', -2L, 0.5f));
    show("narrowed argument", () -> sum.invoke(null, 1, 1, 1, 1));
    show("too few", () -> sum.invoke(null));
    show("throws", () -> Holder.class.getDeclaredMethod("fail").invoke(h));
    show("interface", () -> Greeter.class.getMethod("greet").invoke(h) + " " + Greeter.class.getMethod("answer").invoke(null) + " " + Greeter.class.getDeclaredMethod("secret").invoke(h));
    show("array receiver", () -> Object.class.getMethod("getClass").invoke(new int[0]));
    show("initialiser fails", () -> Broken.class.getDeclaredMethod("touch").invoke(null));
    show("abstract", () -> Shape.class.getDeclaredConstructor().newInstance());

    long[] longs = {5};
    show("array", () -> { Array.setChar(longs, 0, 'b'); return Array.get(longs, 0) + " " + Array.getDouble(longs, 0) + " " + Array.getLength(longs); });
    show("narrowed element", () -> Array.getInt(longs, 0));
    show("past the end", () -> Array.get(longs, 1));
    show("wrong element", () -> { Array.set(new String[1], 0, 1); return null; });
    show("no array", () -> Array.getLength("text"));
    show("grid", () -> java.util.Arrays.deepToString((Object[]) Array.newInstance(int[].class, 2, 1)));
    show("negative", () -> Array.newInstance(int.class, 0, -1));
  }
}
