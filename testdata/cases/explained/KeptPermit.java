// expect: deadlock
import java.util.concurrent.*;

public class KeptPermit {
    static final Semaphore slots = new Semaphore(1);

    static void use(boolean cached) {
        slots.acquireUninterruptibly();
        if (cached) {
            return;
        }
        slots.release();
    }

    public static void main(String[] args) throws Exception {
        Thread worker = new Thread(() -> use(true), "worker");
        worker.start();
        worker.join();
        use(false);
    }
}
