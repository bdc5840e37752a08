// A periodic task ticks only as often as fits into a long wait.
// expect: verified
// outcome: 2
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

public class TimeoutBesideSlowTicks {
    public static void main(String[] args) throws Exception {
        ScheduledExecutorService pool = Executors.newScheduledThreadPool(1);
        AtomicInteger ticks = new AtomicInteger();
        pool.scheduleAtFixedRate(ticks::incrementAndGet, 2, 2, TimeUnit.SECONDS);
        new CountDownLatch(1).await(5, TimeUnit.SECONDS);
        System.out.println(ticks);
        pool.shutdown();
    }
}
