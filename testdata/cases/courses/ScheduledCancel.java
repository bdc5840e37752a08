// A task with a short delay may run before it is cancelled.
// expect: verified
// outcome: cancelled=true ran=false
// outcome: cancelled=true ran=true
// outcome: cancelled=false ran=true
import java.util.concurrent.*;

public class ScheduledCancel {
    static volatile boolean ran;

    public static void main(String[] args) throws Exception {
        ScheduledExecutorService pool = Executors.newScheduledThreadPool(1);
        Future<?> task = pool.schedule(() -> { ran = true; }, 10, TimeUnit.MILLISECONDS);
        boolean cancelled = task.cancel(false);
        pool.shutdown();
        pool.awaitTermination(1, TimeUnit.MINUTES);
        System.out.println("cancelled=" + cancelled + " ran=" + ran);
    }
}
