// A lock-free update can lose to another thread every time.
// flags: --livelock
// expect: livelock
import java.util.concurrent.atomic.AtomicInteger;

public class OvertakenUpdate {
    static final AtomicInteger value = new AtomicInteger();
    static volatile boolean stop;

    public static void main(String[] args) throws Exception {
        new Thread(() -> {
            while (!stop) {
                value.set(1);
                value.set(0);
            }
        }).start();
        int seen;
        do {
            seen = value.get();
        } while (!value.compareAndSet(seen, seen));
        stop = true;
    }
}
