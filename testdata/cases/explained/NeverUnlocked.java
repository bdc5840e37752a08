// expect: deadlock
import java.util.concurrent.locks.*;

public class NeverUnlocked {
    static final Lock lock = new ReentrantLock();
    static int stock = 0;

    static void take() {
        lock.lock();
        if (stock == 0) {
            return;
        }
        stock--;
        lock.unlock();
    }

    public static void main(String[] args) throws Exception {
        Thread a = new Thread(NeverUnlocked::take, "alice");
        Thread b = new Thread(NeverUnlocked::take, "bob");
        a.start();
        b.start();
        a.join();
        b.join();
    }
}
