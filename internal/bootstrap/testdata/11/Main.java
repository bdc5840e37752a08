import java.lang.reflect.*;
import java.util.*;

/** Runs the samples named in the arguments, and then the sites of the class Crafted. */
public class Main {
  interface Action { Object run() throws Throwable; }

  static final StringBuilder calls = new StringBuilder();

  /** Records the order in which its methods are called. */
  static class Spy {
    final int id;
    Spy(int id) { this.id = id; }
    @Override public String toString() { calls.append(id); return "spy"; }
    @Override public int hashCode() { calls.append(id); return id; }
    @Override public boolean equals(Object o) { calls.append(id); return id == ((Spy) o).id; }
  }

  static class Mute { @Override public String toString() { return null; } }

  static void show(Object... values) {
    StringBuilder line = new StringBuilder();
    for (char c : Arrays.deepToString(values).toCharArray()) {
      if (c < ' ' || c > '~') line.append('<').append((int) c).append('>'); else line.append(c);
    }
    System.out.println(line.append(calls));
    calls.setLength(0);
  }

  static Object attempt(Action action) {
    try { return action.run(); } catch (Throwable t) { return t.getClass(); }
  }

  public static void main(String[] samples) throws Exception {
    for (String sample : samples) Class.forName(sample).getDeclaredMethod("run").invoke(null);
    Method[] sites = Class.forName("Crafted").getDeclaredMethods();
    Arrays.sort(sites, Comparator.comparing(Method::getName));
    for (Method site : sites) {
      try {
        show(site.getName(), site.invoke(null));
      } catch (InvocationTargetException e) {
        show(site.getName(), e.getCause() instanceof LinkageError ? "rejected" : e.getCause().getClass());
      }
    }
  }
}
