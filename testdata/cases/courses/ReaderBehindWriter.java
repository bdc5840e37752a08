// A reader waits for a second reader, which queues behind a writer.
// expect: deadlock
import java.util.concurrent.locks.*;

public class ReaderBehindWriter {
    public static void main(String[] args) throws Exception {
        ReadWriteLock lock = new ReentrantReadWriteLock();
        lock.readLock().lock();
        new Thread(() -> { lock.writeLock().lock(); lock.writeLock().unlock(); }).start();
        Thread reader = new Thread(() -> { lock.readLock().lock(); lock.readLock().unlock(); });
        reader.start();
        reader.join();
        lock.readLock().unlock();
    }
}
