// A pool's count of finished tasks lags behind a future.
// expect: verified
// outcome: 0
// outcome: 1
import java.util.concurrent.*;

public class CompletedTaskCount {
    public static void main(String[] args) throws Exception {
        ThreadPoolExecutor pool = (ThreadPoolExecutor) Executors.newFixedThreadPool(1);
        pool.submit(() -> {}).get();
        System.out.println(pool.getCompletedTaskCount());
        pool.shutdown();
    }
}
