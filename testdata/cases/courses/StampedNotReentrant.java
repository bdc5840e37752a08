// A stamped lock is not reentrant.
// expect: deadlock
import java.util.concurrent.locks.*;

public class StampedNotReentrant {
    public static void main(String[] args) throws Exception {
        StampedLock lock = new StampedLock();
        lock.readLock();
        lock.writeLock();
    }
}
