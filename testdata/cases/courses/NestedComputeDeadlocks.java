// Two nested computations take a map's bins in opposite orders.
// expect: deadlock
import java.util.*;
import java.util.concurrent.*;

public class NestedComputeDeadlocks {
    public static void main(String[] args) throws Exception {
        Map<Integer, Integer> cache = new ConcurrentHashMap<>();
        new Thread(() -> cache.computeIfAbsent(1, key -> cache.computeIfAbsent(2, inner -> 0))).start();
        cache.computeIfAbsent(2, key -> cache.computeIfAbsent(1, inner -> 0));
    }
}
