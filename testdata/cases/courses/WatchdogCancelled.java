// A long watchdog is cancelled before it fires.
// expect: verified
// outcome: true
import java.util.concurrent.*;

public class WatchdogCancelled {
    public static void main(String[] args) throws Exception {
        ScheduledExecutorService pool = Executors.newScheduledThreadPool(1);
        Future<?> watchdog = pool.schedule(() -> {}, 30, TimeUnit.SECONDS);
        System.out.println(watchdog.cancel(true));
        pool.shutdown();
    }
}
