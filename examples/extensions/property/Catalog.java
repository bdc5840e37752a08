import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** The writer takes the read lock by mistake, unless the argument is "locked". No assertion can tell. */
public class Catalog {
    static final ReadWriteLock guard = new ReentrantReadWriteLock();
    static volatile int edition;

    static int read() {
        return edition;
    }

    static void write() {
        edition = 2;
    }

    static void holding(Lock lock, Runnable work) {
        lock.lock();
        try {
            work.run();
        } finally {
            lock.unlock();
        }
    }

    public static void main(String[] args) {
        Lock forWriting = args.length > 0 ? guard.writeLock() : guard.readLock();
        new Thread(() -> holding(guard.readLock(), Catalog::read), "reader").start();
        new Thread(() -> holding(forWriting, Catalog::write), "writer").start();
    }
}
