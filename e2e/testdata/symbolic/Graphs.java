import gov.nasa.jpf.symbc.Symbolic;
import java.util.List;

public class Graphs {
    static class Node implements Cloneable {
        int value;
        Node next;

        Node copy() throws CloneNotSupportedException { return (Node) clone(); }
    }

    // violation: NullPointerException(?s:.*)head.next = null
    static int second(Node head) { return head == null ? 0 : head.next.value; }

    // violation: head.next = head
    static void mark(Node head) {
        if (head == null || head.next == null) return;
        head.value = 1;
        head.next.value = 2;
        assert head.value == 1;
    }

    // verified
    static void copiesAgree(Node head) throws CloneNotSupportedException { if (head != null) assert head.copy().next == head.next && head.copy().value == head.value; }

    interface Shape { int corners(); }
    static class Circle implements Shape { public int corners() { return 0; } }
    static class Polygon implements Shape {
        int sides;
        public int corners() { return sides; }
    }

    // violation: shape = new Graphs\$Polygon\n  shape.sides = 17
    static void subclasses(Shape shape) { assert shape == null || shape.corners() != 17; }

    enum Gear { LOW, HIGH { @Override public String toString() { return "high"; } }, REVERSE }

    // violation: gear = REVERSE
    static void enums(Gear gear, Long speed) { assert gear != Gear.REVERSE || speed == null || speed != 9; }

    // incomplete: java.util.List
    static void library(List<String> list) {}

    // incomplete: Node.next
    static void reflection(Node head) throws ReflectiveOperationException { if (head != null) Node.class.getDeclaredField("next").get(head); }

    @Symbolic("true") static int limit = 3;
    @Symbolic("false") static int fixed = 3;

    // violation: Graphs.limit = 99
    static void markedField() { assert fixed == 3 && limit != 99; }
}
