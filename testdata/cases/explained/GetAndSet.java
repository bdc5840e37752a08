// expect: assertion
import java.util.concurrent.atomic.*;

public class GetAndSet {
    public static void main(String[] args) throws Exception {
        AtomicInteger hits = new AtomicInteger();
        Runnable hit = () -> hits.set(hits.get() + 1);
        Thread a = new Thread(hit, "alice");
        Thread b = new Thread(hit, "bob");
        a.start();
        b.start();
        a.join();
        b.join();
        assert hits.get() == 2;
    }
}
