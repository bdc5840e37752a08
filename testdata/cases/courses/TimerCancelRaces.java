// A timer task is either cancelled or run.
// expect: verified
// outcome: cancelled
// outcome: ran
import java.util.*;
import java.util.concurrent.*;

public class TimerCancelRaces {
    public static void main(String[] args) throws Exception {
        Timer timer = new Timer(true);
        CompletableFuture<String> fate = new CompletableFuture<>();
        TimerTask task = new TimerTask() {
            public void run() { fate.complete("ran"); }
        };
        timer.schedule(task, 10);
        System.out.println(task.cancel() ? "cancelled" : fate.get());
    }
}
