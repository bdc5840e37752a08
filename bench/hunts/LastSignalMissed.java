// A collector that finds just one job pending thinks it worth waiting for, but it looks outside
// the lock. It sleeps for ever if it looks when exactly one worker is left, and that worker then
// signals before the wait begins. Argument: threads.
// expect: deadlock
// args: 40
public class LastSignalMissed {
    static final Object lock = new Object();
    static volatile int pending;

    static void work() {
        synchronized (lock) {
            if (--pending == 0) lock.notifyAll();
        }
    }

    static void collect() throws InterruptedException {
        if (pending != 1) return;
        synchronized (lock) {
            lock.wait();
        }
    }

    public static void main(String[] args) throws InterruptedException {
        int workers = Integer.parseInt(args[0]) - 1;
        pending = workers;
        for (int i = 0; i < workers; i++) new Thread(LastSignalMissed::work).start();
        collect();
    }
}
