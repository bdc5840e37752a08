// Even in an unfair semaphore a small request stays queued behind a big one.
// expect: deadlock
import java.util.concurrent.*;

public class PermitsBehindBigRequest {
    public static void main(String[] args) throws Exception {
        Semaphore permits = new Semaphore(0);
        new Thread(() -> permits.acquireUninterruptibly(2)).start();
        new Thread(() -> { permits.acquireUninterruptibly(); permits.release(2); }).start();
        permits.release();
    }
}
