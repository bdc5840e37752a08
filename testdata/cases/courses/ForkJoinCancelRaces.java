// A cancelled task may have run or not.
// expect: verified
// outcome: true false
// outcome: true true
// outcome: false true
import java.util.concurrent.*;

public class ForkJoinCancelRaces {
    static volatile boolean ran;

    public static void main(String[] args) throws Exception {
        ForkJoinPool pool = new ForkJoinPool(1);
        boolean cancelled = pool.submit(() -> { ran = true; }).cancel(false);
        pool.shutdown();
        pool.awaitTermination(1, TimeUnit.MINUTES);
        System.out.println(cancelled + " " + ran);
    }
}
