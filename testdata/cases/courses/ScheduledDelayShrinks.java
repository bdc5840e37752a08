// The delay of a scheduled task shrinks as time passes.
// expect: verified
// outcome: true
import java.util.concurrent.*;

public class ScheduledDelayShrinks {
    public static void main(String[] args) throws Exception {
        ScheduledExecutorService pool = Executors.newScheduledThreadPool(1);
        ScheduledFuture<?> task = pool.schedule(() -> {}, 10, TimeUnit.SECONDS);
        Thread.sleep(3000);
        System.out.println(task.getDelay(TimeUnit.SECONDS) <= 7);
        pool.shutdownNow();
    }
}
