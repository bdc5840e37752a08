// A mutable value that a thread inherits is shared with its parent.
// expect: verified
// outcome: 1
// outcome: 2

public class InheritedBox {
    static final InheritableThreadLocal<int[]> BOX = new InheritableThreadLocal<>();

    public static void main(String[] args) throws Exception {
        BOX.set(new int[1]);
        Thread child = new Thread(() -> BOX.get()[0]++);
        child.start();
        BOX.get()[0]++;
        child.join();
        System.out.println(BOX.get()[0]);
    }
}
