// A task is not stranded by a worker that times out.
// expect: verified
// outcome: 2
import java.util.concurrent.*;

public class CoreThreadsTimeOut {
    public static void main(String[] args) throws Exception {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 1, 10, TimeUnit.MILLISECONDS, new LinkedBlockingQueue<>());
        pool.allowCoreThreadTimeOut(true);
        System.out.println(pool.submit(() -> 1).get() + pool.submit(() -> 1).get());
    }
}
