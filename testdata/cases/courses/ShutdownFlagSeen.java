// A pool is seen running, shut down and terminated, in that order.
// expect: verified
// outcome: false false
// outcome: false true
// outcome: true false
// outcome: true true
import java.util.concurrent.*;

public class ShutdownFlagSeen {
    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(1);
        pool.execute(() -> {});
        new Thread(pool::shutdown).start();
        System.out.println(pool.isShutdown() + " " + pool.isTerminated());
    }
}
