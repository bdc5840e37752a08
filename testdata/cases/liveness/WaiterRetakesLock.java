// A loop of short waits holds its monitor now and then, which can starve the thread that would end it.
// flags: --livelock
// expect: livelock
public class WaiterRetakesLock {
    static final Object lock = new Object();
    static boolean ready;

    public static void main(String[] args) throws InterruptedException {
        new Thread(() -> {
            synchronized (lock) { ready = true; }
        }).start();
        synchronized (lock) {
            while (!ready) lock.wait(1);
        }
    }
}
