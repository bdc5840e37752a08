// A task that blocks a pool's only worker starves the task that would release it.
// expect: deadlock
import java.util.concurrent.*;

public class ForkJoinStarves {
    public static void main(String[] args) throws Exception {
        ForkJoinPool pool = new ForkJoinPool(1);
        Semaphore inner = new Semaphore(0), outer = new Semaphore(0);
        pool.execute(() -> {
            pool.execute(inner::release);
            inner.acquireUninterruptibly();
            outer.release();
        });
        outer.acquire();
    }
}
