// expect: deadlock
import java.util.concurrent.*;

public class StarvedPool {
    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(1);
        Future<Integer> outer = pool.submit(() -> {
            Future<Integer> inner = pool.submit(() -> 1);
            return inner.get();
        });
        outer.get();
        pool.shutdown();
    }
}
