// expect: assertion
import java.util.concurrent.atomic.*;

/** The retry loop is right, and only the assertion is wrong. */
public class WrongExpectation {
    static final AtomicInteger count = new AtomicInteger(), retries = new AtomicInteger();

    static void add() {
        int seen = count.get();
        while (!count.compareAndSet(seen, seen + 1)) {
            retries.incrementAndGet();
            seen = count.get();
        }
    }

    public static void main(String[] args) throws Exception {
        Thread other = new Thread(WrongExpectation::add, "other");
        other.start();
        add();
        other.join();
        assert count.get() + retries.get() == 2;
    }
}
