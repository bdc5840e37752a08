// A timed invokeAll cancels the task that never ends.
// expect: verified
// outcome: false true
import java.util.*;
import java.util.concurrent.*;

public class InvokeAllTimesOut {
    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        List<Future<Integer>> results = pool.invokeAll(List.of(() -> 1, new SynchronousQueue<Integer>()::take), 5, TimeUnit.SECONDS);
        System.out.println(results.get(0).isCancelled() + " " + results.get(1).isCancelled());
        pool.shutdown();
    }
}
