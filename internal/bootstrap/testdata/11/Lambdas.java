import java.io.*;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.*;

@SuppressWarnings({"unchecked", "rawtypes"})
class Lambdas extends Main {
  interface Marker { }
  interface General<T> { Object take(T t); }
  interface Specific { String take(String s); }
  interface Both extends General<String>, Specific { }
  interface Saved<T> extends Serializable { Object apply(T t); }
  interface FromChar { double apply(char c); }
  interface Named { String name(); default Supplier<String> twice() { return () -> name() + name(); } }
  static class Base implements Named {
    public String name() { return "base"; }
    int inherited() { return 4; }
    static int shared(int n) { return -n; }
  }
  static class Derived extends Base {
    final long id;
    Derived(long id) { this.id = id; }
    @Override public String name() { return "derived"; }
    private String secret(double d) { return "secret" + d + id; }
    Supplier<String> viaSuper() { return super::name; }
    Saved<Integer> viaThis() { return n -> id + n; }
  }

  static long wide(long n) { return n + 1; }
  static float single(float n) { return n / 2; }
  static char letter() { return 'q'; }
  static Character boxedLetter() { return 'r'; }
  static <T> T same(T t) { return t; }
  static Object any(Object o) { return o.getClass(); }

  static void describe(Object lambda) {
    Class<?> c = lambda.getClass();
    TreeSet<String> members = new TreeSet<>();
    for (Field f : c.getDeclaredFields()) members.add(f.getModifiers() + f.getName() + f.getType());
    for (Method m : c.getDeclaredMethods()) {
      if (!Modifier.isStatic(m.getModifiers())) members.add(m.getModifiers() + m.getName() + List.of(m.getParameterTypes()) + m.getReturnType());
    }
    show(c.getModifiers(), c.getInterfaces(), members);
  }

  static <T> T copy(T value) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) { out.writeObject(value); }
    return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
  }

  static <T> void serialize(Saved<T> lambda, T argument) throws Exception {
    Method replace = lambda.getClass().getDeclaredMethod("writeReplace");
    replace.setAccessible(true);
    show((SerializedLambda) replace.invoke(lambda), attempt(() -> copy(lambda).apply(argument)));
  }

  static void run() throws Exception {
    LongFunction<Derived> make = Derived::new;
    Derived derived = make.apply(9);
    Function<Named, String> name = Named::name;
    IntFunction<String> secret = derived::secret;
    IntFunction<long[]> array = long[]::new;
    show(name.apply(derived), secret.apply(2), derived.viaSuper().get(), derived.twice().get(), array.apply(2), attempt(() -> name.apply(null)));

    byte b = 1; char c = 'c'; long l = 1L << 40; float f = 2.5f; double d = -1; boolean z = true; int[] cell = {6};
    BiFunction<Long, Short, String> captures = (x, y) -> "" + b + c + l + f + d + z + cell[0] + x + y;
    show(captures.apply(7L, (short) 8));

    Function<Integer, Object> unboxWiden = Lambdas::wide;
    Function<Character, Object> charWiden = Lambdas::single;
    IntToDoubleFunction widenBoth = Lambdas::wide;
    LongToDoubleFunction viaFloat = Lambdas::single;
    FromChar fromChar = Lambdas::wide;
    LongSupplier fromLetter = Lambdas::letter, fromBoxedLetter = Lambdas::boxedLetter;
    IntToLongFunction generic = Lambdas::same;
    Predicate<Boolean> truth = Lambdas::same;
    IntFunction<Object> boxing = Lambdas::any;
    LongConsumer dropsLong = Lambdas::wide;
    Consumer<Long> dropsNew = Derived::new;
    dropsLong.accept(1);
    dropsNew.accept(1L);
    show(unboxWiden.apply(1), charWiden.apply('a'), widenBoth.applyAsDouble(3), viaFloat.applyAsDouble(l + 1), fromChar.apply('b'),
        fromLetter.getAsLong(), fromBoxedLetter.getAsLong(), generic.applyAsLong(5), truth.test(true), boxing.apply(1));
    Function<String, Object> narrow = Lambdas::any;
    ToIntFunction<Supplier<Integer>> polluted = Supplier::get;
    show(attempt(() -> unboxWiden.apply(null)), attempt(() -> ((Function) unboxWiden).apply(1L)), attempt(() -> ((Function) narrow).apply(1)),
        attempt(() -> polluted.applyAsInt((Supplier) () -> 2.75)), attempt(() -> polluted.applyAsInt((Supplier) () -> "text")));

    Both both = (Both & Marker) s -> s + l;
    show(((General) both).take("general"), ((Specific) both).take("specific"), attempt(() -> ((General) both).take(1)));
    Runnable marked = (Runnable & Serializable & Marker) () -> { };
    for (Object o : List.of(captures, fromChar, both, marked, derived.viaThis())) describe(o);
    show(copy(marked) instanceof Marker, attempt(() -> copy(fromChar)));

    serialize((Integer n) -> "" + n + b + c + l + f + d + z + cell[0], 1);
    serialize(derived.viaThis(), 1);
    serialize("text"::charAt, 1);
    serialize(Derived::inherited, derived);
    serialize(Derived::shared, 2);
    Lambdas.<List<String>>serialize(List::size, List.of());
    Lambdas.<String>serialize(StringBuilder::new, "built");
    Lambdas.<Marker>serialize(Marker::hashCode, null);
    Lambdas.<Derived>serialize(Derived::twice, null);
    Lambdas.<NavigableSet<String>>serialize(NavigableSet::isEmpty, new TreeSet<>());
  }
}
