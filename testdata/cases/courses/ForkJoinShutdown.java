// An orderly shutdown of a fork/join pool runs what was submitted.
// expect: verified
// outcome: true 2
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

public class ForkJoinShutdown {
    public static void main(String[] args) throws Exception {
        ForkJoinPool pool = new ForkJoinPool(2);
        AtomicInteger ran = new AtomicInteger();
        pool.execute(ran::incrementAndGet);
        pool.execute(ran::incrementAndGet);
        pool.shutdown();
        System.out.println(pool.awaitTermination(1, TimeUnit.MINUTES) + " " + ran);
    }
}
