// A long wait expires while a periodic task ticks.
// expect: verified
// outcome: false
import java.util.concurrent.*;

public class TimeoutBesideTicks {
    public static void main(String[] args) throws Exception {
        ScheduledExecutorService pool = Executors.newScheduledThreadPool(1);
        pool.scheduleAtFixedRate(() -> {}, 0, 1, TimeUnit.SECONDS);
        System.out.println(new CountDownLatch(1).await(5, TimeUnit.SECONDS));
        pool.shutdown();
    }
}
