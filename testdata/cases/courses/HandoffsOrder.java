// Queues, maps and futures order plain accesses, so there is no race.
// expect: verified
// flags: --races
// outcome: 4
import java.util.*;
import java.util.concurrent.*;

public class HandoffsOrder {
    static int data;

    public static void main(String[] args) throws Exception {
        Queue<Integer> queue = new ConcurrentLinkedQueue<>();
        Map<Integer, Integer> map = new ConcurrentHashMap<>();
        CompletableFuture<Void> done = new CompletableFuture<>();
        new Thread(() -> {
            while (queue.poll() == null) {}
            data++;
            map.put(1, 1);
            done.join();
            System.out.println(++data);
        }).start();
        data++;
        queue.add(1);
        while (map.get(1) == null) {}
        data++;
        done.complete(null);
    }
}
