// A completion service gives results in the order in which they finish.
// expect: verified
// outcome: ab
// outcome: ba
import java.util.concurrent.*;

public class CompletionOrder {
    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        CompletionService<String> results = new ExecutorCompletionService<>(pool);
        results.submit(() -> "a");
        results.submit(() -> "b");
        System.out.println(results.take().get() + results.take().get());
        pool.shutdown();
    }
}
