// expect: deadlock
public class NoNotify {
    static final Object gate = new Object();
    static boolean open;

    public static void main(String[] args) throws Exception {
        new Thread(() -> {
            synchronized (gate) {
                open = true;
            }
        }, "opener").start();
        synchronized (gate) {
            while (!open) {
                gate.wait();
            }
        }
    }
}
