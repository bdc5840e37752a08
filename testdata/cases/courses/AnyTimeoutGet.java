// With every timeout free to expire, a patient get may fail.
// expect: verified
// flags: --timeouts any
// outcome: 1
// outcome: late
import java.util.concurrent.*;

public class AnyTimeoutGet {
    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        try {
            System.out.println(pool.submit(() -> 1).get(1, TimeUnit.MINUTES));
        } catch (TimeoutException e) {
            System.out.println("late");
        }
        pool.shutdown();
    }
}
