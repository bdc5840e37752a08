// Only a sole reader can turn its stamp into a write lock.
// expect: verified
// outcome: true true
// outcome: true false
// outcome: false true
// outcome: false false
import java.util.concurrent.*;
import java.util.concurrent.locks.*;

public class StampedUpgrade {
    public static void main(String[] args) throws Exception {
        StampedLock lock = new StampedLock();
        Callable<Boolean> upgrade = () -> {
            long read = lock.readLock(), write = lock.tryConvertToWriteLock(read);
            lock.unlock(write != 0 ? write : read);
            return write != 0;
        };
        FutureTask<Boolean> other = new FutureTask<>(upgrade);
        new Thread(other).start();
        System.out.println(upgrade.call() + " " + other.get());
    }
}
