// expect: verified
// outcome: a b
// outcome: a null
// outcome: b b
// outcome: b null
// outcome: null b
// outcome: null null
import gov.nasa.jpf.jvm.Verify;

public class LiveObjects {
    static class Node {
        final String name;
        Object held;

        Node(String name) {
            this.name = name;
        }

        @Override
        public String toString() {
            return name;
        }
    }

    static Object[] root = {new int[1], null};

    public static void main(String[] args) {
        new Node("garbage");
        Node first = new Node("a");
        first.held = root[1] = new Node("b");
        System.out.println(Verify.randomObject("LiveObjects$Node") + " " + Verify.randomReachable("LiveObjects$Node", root));
    }
}
