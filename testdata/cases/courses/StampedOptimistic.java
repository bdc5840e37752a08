// A validated optimistic read is never torn.
// expect: verified
// outcome: 0 0
// outcome: 1 1
import java.util.concurrent.locks.*;

public class StampedOptimistic {
    static int x, y;

    public static void main(String[] args) throws Exception {
        StampedLock lock = new StampedLock();
        new Thread(() -> { long stamp = lock.writeLock(); x++; y++; lock.unlockWrite(stamp); }).start();
        long stamp = lock.tryOptimisticRead();
        int a = x, b = y;
        if (!lock.validate(stamp)) {
            stamp = lock.readLock();
            a = x;
            b = y;
            lock.unlockRead(stamp);
        }
        System.out.println(a + " " + b);
    }
}
