// Nothing inside a pool goes on for ever.
// flags: --livelock
// expect: verified
import java.util.concurrent.*;

public class PoolEnds {
    static int result;

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        Future<Integer> first = pool.submit(() -> 1);
        pool.submit(() -> 2);
        result = first.get();
        pool.shutdown();
    }
}
