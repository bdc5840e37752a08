// expect: deadlock
import java.util.concurrent.locks.*;

public class Upgrade {
    public static void main(String[] args) throws Exception {
        ReadWriteLock lock = new ReentrantReadWriteLock();
        lock.readLock().lock();
        lock.writeLock().lock();
    }
}
