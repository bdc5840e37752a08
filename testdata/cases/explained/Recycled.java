// expect: assertion
import java.util.concurrent.atomic.*;

public class Recycled {
    static final AtomicInteger top = new AtomicInteger(1);
    static volatile int next = 2;

    public static void main(String[] args) throws Exception {
        Thread recycler = new Thread(() -> {
            if (top.compareAndSet(1, 0)) {
                next = 3;
                top.set(1);
            }
        }, "recycler");
        recycler.start();
        int seen = top.get();
        int below = next;
        if (seen == 1 && top.compareAndSet(seen, below)) {
            assert top.get() == next;
        }
    }
}
