// Two threads need both locks, and each gives way when the other has one. They cannot deadlock,
// but they can give way to each other for ever.
// flags: --livelock
// expect: livelock
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

public class Corridor {
    static final Lock left = new ReentrantLock();
    static final Lock right = new ReentrantLock();

    static void pass(Lock near, Lock far) {
        while (true) {
            near.lock();
            if (far.tryLock()) {
                far.unlock();
                near.unlock();
                return;
            }
            near.unlock();
        }
    }

    public static void main(String[] args) {
        new Thread(() -> pass(left, right), "alice").start();
        new Thread(() -> pass(right, left), "bob").start();
    }
}
