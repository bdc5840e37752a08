// A periodic daemon timer does not hide a deadlock.
// expect: deadlock
import java.util.*;
import java.util.concurrent.*;

public class DaemonTimerBesideDeadlock {
    public static void main(String[] args) throws Exception {
        new Timer(true).schedule(new TimerTask() {
            public void run() {}
        }, 0, 1000);
        new CountDownLatch(1).await();
    }
}
