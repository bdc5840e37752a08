import java.lang.reflect.*;
import java.util.*;

/** Calls each method named "when..." with default arguments, and prints its name, the failing offset and the message. */
public class Nulls {
  static class Node {
    Node next, self = this;
    Node[][] grid = new Node[2][2];
    int value;
    long wide;
    String name;
    Node get(int i, String s, Object[] o, StringBuilder b, List<?> l) { return null; }
    int zero() { return 0; }
  }

  static Node root = new Node(), none;
  static Node[] nodes = new Node[400];
  static int[] indexes = {0};
  static Object[][][][][][][] deep = new Object[1][1][1][1][1][1][1];
  static int one = 1;
  Node field;

  static Node find() { return null; }
  static Node[] findAll() { return nodes; }

  void whenStatic() { one = none.value; }
  void whenThis() { field.value = 1; }
  void whenWideField() { root.next.wide = 1; }
  void whenCompound() { root.next.wide += 2; }
  void whenChain() { root.self.self.self.self.self.self.next.value++; }
  void whenNewOwner() { new Node().next.zero(); }
  void whenString() { root.name.substring(1, 2); }
  void whenResult() { find().toString(); }
  void whenParameters() { root.get(1, "", null, null, null).get(1, "", null, null, null); }
  void whenResultField() { root.getClass().cast(root).next.zero(); }
  void whenResultElement() { findAll()[3].zero(); }
  void whenGrid() { root.grid[1][one].zero(); }
  void whenByteIndex() { nodes[100].zero(); }
  void whenShortIndex() { nodes[300].zero(); }
  void whenSumIndex() { nodes[one + 1].zero(); }
  void whenCallIndex() { nodes[root.zero()].zero(); }
  void whenNestedIndex() { nodes[indexes[indexes[0]]].zero(); }
  void whenDeep() { deep[0][0][0][0][0][0][0].hashCode(); }
  void whenNewArray() { (new Node[1])[0].zero(); }
  void whenEither() { (one > 0 ? none : root).value++; }
  void whenEitherArray() { (one > 0 ? nodes : findAll())[0].zero(); }
  void whenLiteral() { ((Node) null).zero(); }
  void whenAssigned() { (root.next = none).zero(); }
  void whenExplicit() { throw new NullPointerException(); }
  void whenCast(Object o) { ((Node) o).zero(); }
  void whenUnboxed(Integer boxed) { one = boxed; }
  void whenInterface(long pad, Runnable task) { task.run(); }
  void whenThrown(Error error) { throw error; }
  void whenLocked(Object lock) { synchronized (lock) { one++; } }
  void whenCloned(String[] texts) { texts.clone(); }
  void whenLength(int[] a) { one = a.length; }
  void whenLoadInt(int[] a) { one = a[0]; }
  void whenLoadBoolean(boolean[] a) { a[0] ^= true; }
  void whenLoadChar(char[] a) { one = a[0]; }
  void whenLoadFloat(float[] a) { a[0]++; }
  void whenStoreLong(long[] a) { a[0] = 1; }
  void whenStoreDouble(double[] a) { a[0] = 1; }
  void whenStoreShort(short[] a) { a[0] = 1; }
  void whenStoreObject(Object[] a) { a[0] = ""; }
  void whenLocal() { Node local = none; local.zero(); }
  void whenReassigned(Node node) { node = none; node.zero(); }
  void whenMaybeReassigned(Node node) { if (one > 1) node = root; node.zero(); }
  void whenReassignedLater(Node node) { for (;;) { node.zero(); node = root; } }
  void whenIndexIncremented(int i) { i++; nodes[i].zero(); }
  void whenIndexAssigned(int i) { i = 2; nodes[i].zero(); }
  void whenLoop() { for (Node node : nodes) node.zero(); }
  void whenSwitch(Node node) { switch (one) { case 0: return; case 1: case 2: node.zero(); } }
  void whenCaught(Node node) { node = none; try { throw new Error(); } catch (Error e) { node.zero(); } }
  void whenLastInScope() { { Node gone = none; one = gone.value; } }
  static void whenStaticParameter(double pad, Node node) { node.zero(); }

  public static void main(String[] args) throws Exception {
    for (Method method : Nulls.class.getDeclaredMethods()) {
      if (!method.getName().startsWith("when")) continue;
      Object[] zeros = Arrays.stream(method.getParameterTypes()).map(t -> Array.get(Array.newInstance(t, 1), 0)).toArray();
      try {
        method.invoke(new Nulls(), zeros);
      } catch (InvocationTargetException e) {
        String message = Objects.toString(e.getCause().getMessage(), "");
        System.out.println(method.getName() + "\t" + offset(e.getCause()) + "\t" + message);
      }
    }
  }

  /** HotSpot's backtrace has an int[] with each frame's offset in the upper half. */
  static int offset(Throwable thrown) throws Exception {
    Field backtrace = Throwable.class.getDeclaredField("backtrace");
    backtrace.setAccessible(true);
    return ((int[]) ((Object[]) backtrace.get(thrown))[1])[0] >>> 16;
  }
}
