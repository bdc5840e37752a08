// A timer task is told the time for which it was set.
// expect: verified
// outcome: true
import java.util.*;
import java.util.concurrent.*;

public class TimerKnowsItsTime {
    public static void main(String[] args) throws Exception {
        Timer timer = new Timer(true);
        CompletableFuture<Long> due = new CompletableFuture<>();
        timer.schedule(new TimerTask() {
            public void run() { due.complete(scheduledExecutionTime()); }
        }, new Date(1_800_000_000_000L));
        System.out.println(due.get() == 1_800_000_000_000L);
    }
}
