// Two tasks of a pool race on a field.
// expect: race RaceInPool.count
// flags: --races
import java.util.concurrent.*;

public class RaceInPool {
    static int count;

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        pool.execute(() -> count++);
        pool.execute(() -> count++);
        pool.shutdown();
    }
}
