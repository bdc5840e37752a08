// shutdownNow cancels a task that no worker has taken.
// expect: verified
// outcome: true
// outcome: false
import java.util.concurrent.*;

public class ForkJoinShutdownNow {
    public static void main(String[] args) throws Exception {
        ForkJoinPool pool = new ForkJoinPool(1);
        Future<?> task = pool.submit(() -> {});
        pool.shutdownNow();
        pool.awaitTermination(1, TimeUnit.MINUTES);
        System.out.println(task.isCancelled());
    }
}
