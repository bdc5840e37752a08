// Two tasks share a locked counter through a fixed pool: the smallest everyday use of an executor.
// expect: verified
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

public class PoolCounter {
    static int count;

    static synchronized void add() {
        count++;
    }

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        Future<?> first = pool.submit(PoolCounter::add);
        Future<?> second = pool.submit(PoolCounter::add);
        first.get();
        second.get();
        pool.shutdown();
        assert count == 2;
    }
}
