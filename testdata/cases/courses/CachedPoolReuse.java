// A cached pool reuses its thread only if that is already waiting for work.
// expect: verified
// outcome: true
// outcome: false
import java.util.concurrent.*;

public class CachedPoolReuse {
    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newCachedThreadPool();
        Thread first = pool.submit(Thread::currentThread).get();
        Thread second = pool.submit(Thread::currentThread).get();
        pool.shutdown();
        System.out.println(first == second);
    }
}
