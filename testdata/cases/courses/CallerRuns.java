// A full pool runs the task in the caller.
// expect: verified
// outcome: true
// outcome: false
import java.util.concurrent.*;

public class CallerRuns {
    public static void main(String[] args) throws Exception {
        ExecutorService pool = new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(1), new ThreadPoolExecutor.CallerRunsPolicy());
        pool.execute(() -> {});
        pool.execute(() -> {});
        System.out.println(pool.submit(Thread::currentThread).get() == Thread.currentThread());
        pool.shutdown();
    }
}
