// Endless recursion in a thread overflows its stack.
// expect: exception java.lang.StackOverflowError

public class OverflowInThread {
    static int descend(int depth) { return descend(depth + 1) + 1; }

    public static void main(String[] args) throws Exception {
        new Thread(() -> descend(0)).start();
    }
}
