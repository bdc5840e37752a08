// expect: exception java.lang.StackOverflowError
public class Bottomless {
    static volatile int step = 1;

    static int depth(int n, int by) {
        return n == 0 ? 0 : 1 + depth(n - by, by);
    }

    public static void main(String[] args) throws Exception {
        new Thread(() -> step = 2, "tuner").start();
        depth(3, step);
    }
}
