// A periodic task beats until the pool is shut down.
// expect: verified
// outcome: done
import java.util.concurrent.*;

public class ScheduledHeartbeat {
    public static void main(String[] args) throws Exception {
        ScheduledExecutorService pool = Executors.newScheduledThreadPool(1);
        CountDownLatch beats = new CountDownLatch(2);
        pool.scheduleAtFixedRate(beats::countDown, 0, 100, TimeUnit.MILLISECONDS);
        beats.await();
        pool.shutdownNow();
        System.out.println("done");
    }
}
