// A wait that recomputes the time left ends either way.
// expect: verified
// outcome: true
// outcome: false
import java.time.*;

public class RemainingTimeLoop {
    static boolean ready;

    public static void main(String[] args) throws Exception {
        Object lock = new Object();
        new Thread(() -> { synchronized (lock) { ready = true; lock.notifyAll(); } }).start();
        Instant deadline = Instant.now().plusMillis(300);
        synchronized (lock) {
            for (long left = 300; !ready && left > 0; left = Duration.between(Instant.now(), deadline).toMillis()) lock.wait(left);
            System.out.println(ready);
        }
    }
}
