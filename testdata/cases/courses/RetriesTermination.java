// A loop that retries awaitTermination closes.
// expect: verified
// outcome: true
import java.util.concurrent.*;

public class RetriesTermination {
    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(1);
        Future<?> task = pool.submit(() -> {});
        pool.shutdown();
        while (!pool.awaitTermination(100, TimeUnit.MILLISECONDS)) {}
        System.out.println(task.isDone());
    }
}
