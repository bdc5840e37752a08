// A task with a shorter delay runs first unless the other was already due.
// expect: verified
// outcome: [soon, late]
// outcome: [late, soon]
import java.util.*;
import java.util.concurrent.*;

public class ScheduledTwoDelays {
    public static void main(String[] args) throws Exception {
        ScheduledExecutorService pool = Executors.newScheduledThreadPool(1);
        List<String> order = new ArrayList<>();
        pool.schedule(() -> order.add("late"), 20, TimeUnit.MILLISECONDS);
        pool.schedule(() -> order.add("soon"), 10, TimeUnit.MILLISECONDS);
        pool.shutdown();
        pool.awaitTermination(1, TimeUnit.MINUTES);
        System.out.println(order);
    }
}
