// A mutex built on AbstractQueuedSynchronizer excludes.
// expect: verified
// outcome: 3
import java.util.concurrent.locks.*;

public class OwnMutex {
    static int count;

    static class Mutex extends AbstractQueuedSynchronizer {
        protected boolean tryAcquire(int unused) { return compareAndSetState(0, 1); }
        protected boolean tryRelease(int unused) { setState(0); return true; }
    }

    public static void main(String[] args) throws Exception {
        Mutex mutex = new Mutex();
        Runnable add = () -> { mutex.acquire(1); count++; mutex.release(1); };
        Thread a = new Thread(add), b = new Thread(add);
        a.start();
        b.start();
        add.run();
        a.join();
        b.join();
        System.out.println(count);
    }
}
