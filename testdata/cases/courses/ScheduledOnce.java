// A scheduled task gives its result, and not before its delay has passed.
// expect: verified
// outcome: 7 true
import java.util.concurrent.*;

public class ScheduledOnce {
    public static void main(String[] args) throws Exception {
        ScheduledExecutorService pool = Executors.newSingleThreadScheduledExecutor();
        long start = System.nanoTime();
        int value = pool.schedule(() -> 7, 50, TimeUnit.MILLISECONDS).get();
        System.out.println(value + " " + (System.nanoTime() - start >= 50_000_000));
        pool.shutdown();
    }
}
