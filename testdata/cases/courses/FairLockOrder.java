// A fair lock goes to the thread that has queued.
// expect: verified
// outcome: queued main
import java.util.concurrent.locks.*;

public class FairLockOrder {
    static String order = "";

    public static void main(String[] args) throws Exception {
        ReentrantLock lock = new ReentrantLock(true);
        lock.lock();
        Thread other = new Thread(() -> { lock.lock(); order += "queued "; lock.unlock(); });
        other.start();
        while (!lock.hasQueuedThreads()) Thread.yield();
        lock.unlock();
        lock.lock();
        System.out.println(order + "main");
        lock.unlock();
    }
}
