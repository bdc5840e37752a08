// A daemon that ticks for ever does not hide a deadlock.
// expect: deadlock
import java.util.concurrent.*;
import java.util.concurrent.locks.*;

public class DaemonBesideDeadlock {
    static volatile boolean tick;

    public static void main(String[] args) throws Exception {
        Thread ticker = new Thread(() -> {
            while (true) { tick = !tick; LockSupport.parkNanos(1_000_000); }
        });
        ticker.setDaemon(true);
        ticker.start();
        new Semaphore(0).acquire();
    }
}
