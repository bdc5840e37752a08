// Long delays expire shortest first.
// expect: verified
// outcome: [soon, late]
import java.util.*;
import java.util.concurrent.*;

public class ScheduledLongDelays {
    public static void main(String[] args) throws Exception {
        ScheduledExecutorService pool = Executors.newScheduledThreadPool(1);
        List<String> order = new ArrayList<>();
        pool.schedule(() -> order.add("late"), 20, TimeUnit.SECONDS);
        pool.schedule(() -> order.add("soon"), 10, TimeUnit.SECONDS);
        pool.shutdown();
        pool.awaitTermination(1, TimeUnit.MINUTES);
        System.out.println(order);
    }
}
