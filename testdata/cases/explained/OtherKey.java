// expect: assertion
import java.util.*;
import java.util.concurrent.*;

/** The threads use different keys, so neither loses the other's update. */
public class OtherKey {
    public static void main(String[] args) throws Exception {
        Map<String, Integer> stock = new ConcurrentHashMap<>(Map.of("tea", 0, "jam", 0));
        CountDownLatch read = new CountDownLatch(1);
        Thread grocer = new Thread(() -> {
            while (read.getCount() > 0) {
                Thread.yield();
            }
            stock.put("jam", 1);
        }, "grocer");
        grocer.start();
        int tea = stock.get("tea");
        read.countDown();
        grocer.join();
        stock.put("tea", tea + 2);
        assert stock.get("tea") == 1;
    }
}
