// A timer runs its tasks in order of their times.
// expect: verified
// outcome: [soon, late]
import java.util.*;
import java.util.concurrent.*;

public class TimerOrder {
    public static void main(String[] args) throws Exception {
        Timer timer = new Timer();
        List<String> order = new ArrayList<>();
        CountDownLatch done = new CountDownLatch(1);
        timer.schedule(new TimerTask() {
            public void run() { order.add("soon"); }
        }, 10);
        timer.schedule(new TimerTask() {
            public void run() { order.add("late"); done.countDown(); }
        }, 5000);
        done.await();
        timer.cancel();
        System.out.println(order);
    }
}
