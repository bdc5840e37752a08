// Locks report their holders and waiters.
// expect: output
import java.util.concurrent.locks.*;

public class RunLockQueries {
    public static void main(String[] args) throws Exception {
        ReentrantLock lock = new ReentrantLock(true);
        Condition ready = lock.newCondition();
        Thread waiter = new Thread(() -> { lock.lock(); ready.awaitUninterruptibly(); lock.unlock(); });
        waiter.start();
        for (lock.lock(); !lock.hasWaiters(ready); lock.lock()) lock.unlock();
        System.out.println(lock.getWaitQueueLength(ready) + " " + lock.getHoldCount() + " " + lock.toString().replaceAll(".*\\[", ""));
        ready.signal();
        System.out.println(lock.getQueueLength() + " " + lock.hasQueuedThread(waiter));
        lock.unlock();
        ReentrantReadWriteLock shared = new ReentrantReadWriteLock();
        shared.writeLock().lock();
        shared.readLock().lock();
        System.out.println(shared.toString().replaceAll(".*\\[", "") + " " + shared.getReadHoldCount());
    }
}
