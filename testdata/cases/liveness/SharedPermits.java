// Main is blocked only while both others hold a permit, which is enough to starve it.
// flags: --livelock
// expect: livelock
import java.util.concurrent.Semaphore;

public class SharedPermits {
    static final Semaphore permits = new Semaphore(2);
    static volatile boolean stop;

    public static void main(String[] args) throws Exception {
        Runnable hog = () -> {
            while (!stop) {
                permits.acquireUninterruptibly();
                permits.release();
            }
        };
        new Thread(hog).start();
        new Thread(hog).start();
        permits.acquireUninterruptibly();
        stop = true;
        permits.release();
    }
}
