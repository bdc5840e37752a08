// expect: deadlock
public class NestedMonitor {
    static final Object outer = new Object(), inner = new Object();
    static boolean ready;

    static void signal() {
        synchronized (outer) {
            synchronized (inner) {
                ready = true;
                inner.notifyAll();
            }
        }
    }

    public static void main(String[] args) throws Exception {
        new Thread(NestedMonitor::signal, "signaller").start();
        synchronized (outer) {
            synchronized (inner) {
                while (!ready) {
                    inner.wait();
                }
            }
        }
    }
}
