// A periodic task that throws is never run again, so its waiter waits for good.
// expect: deadlock
import java.util.concurrent.*;

public class PeriodicTaskThrows {
    public static void main(String[] args) throws Exception {
        ScheduledExecutorService pool = Executors.newScheduledThreadPool(1);
        CountDownLatch twice = new CountDownLatch(2);
        pool.scheduleAtFixedRate(() -> { twice.countDown(); throw new IllegalStateException(); }, 0, 10, TimeUnit.MILLISECONDS);
        twice.await();
    }
}
