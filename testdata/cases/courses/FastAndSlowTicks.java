// A slow periodic task is not starved by a fast one.
// expect: verified
// outcome: done
import java.util.concurrent.*;

public class FastAndSlowTicks {
    public static void main(String[] args) throws Exception {
        ScheduledExecutorService pool = Executors.newScheduledThreadPool(1);
        CountDownLatch slow = new CountDownLatch(2);
        pool.scheduleAtFixedRate(() -> {}, 0, 100, TimeUnit.MILLISECONDS);
        pool.scheduleWithFixedDelay(slow::countDown, 250, 250, TimeUnit.MILLISECONDS);
        slow.await();
        pool.shutdown();
        System.out.println("done");
    }
}
