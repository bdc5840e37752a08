// A periodic timer task cancels its timer on the third run.
// expect: verified
// outcome: 3
import java.util.*;
import java.util.concurrent.*;

public class TimerPeriodic {
    static int runs;

    public static void main(String[] args) throws Exception {
        Timer timer = new Timer();
        CountDownLatch done = new CountDownLatch(1);
        timer.scheduleAtFixedRate(new TimerTask() {
            public void run() {
                if (++runs == 3) { timer.cancel(); done.countDown(); }
            }
        }, 0, 20);
        done.await();
        System.out.println(runs);
    }
}
