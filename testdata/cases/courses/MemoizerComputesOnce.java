// computeIfAbsent runs its function once for three threads.
// expect: verified
// outcome: 1
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

public class MemoizerComputesOnce {
    public static void main(String[] args) throws Exception {
        Map<String, Integer> cache = new ConcurrentHashMap<>();
        AtomicInteger calls = new AtomicInteger();
        Runnable look = () -> cache.computeIfAbsent("key", key -> calls.incrementAndGet());
        Thread a = new Thread(look), b = new Thread(look);
        a.start();
        b.start();
        look.run();
        a.join();
        b.join();
        System.out.println(calls);
    }
}
