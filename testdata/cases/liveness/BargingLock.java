// A thread that keeps retaking a lock can starve another.
// flags: --livelock
// expect: livelock
import java.util.concurrent.locks.*;

public class BargingLock {
    static final Lock lock = new ReentrantLock();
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
