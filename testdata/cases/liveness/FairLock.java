// The queue of a fair lock lets nobody starve.
// flags: --livelock
// expect: verified
import java.util.concurrent.locks.*;

public class FairLock {
    static final Lock lock = new ReentrantLock(true);
    static volatile boolean stop;

    public static void main(String[] args) throws Exception {
        new Thread(() -> {
            while (!stop) {
                lock.lock();
                lock.unlock();
            }
        }).start();
        lock.lock();
        stop = true;
        lock.unlock();
    }
}
