// A get gives up on a task that is due later, though not on one due sooner.
// expect: verified
// outcome: late 1
import java.util.concurrent.*;

public class ScheduledBeyondPatience {
    public static void main(String[] args) throws Exception {
        ScheduledExecutorService pool = Executors.newScheduledThreadPool(1);
        Future<Integer> task = pool.schedule(() -> 1, 10, TimeUnit.SECONDS);
        try {
            System.out.println(task.get(6, TimeUnit.SECONDS));
        } catch (TimeoutException e) {
            System.out.println("late " + task.get(6, TimeUnit.SECONDS));
        }
        pool.shutdown();
    }
}
