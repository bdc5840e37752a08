// Polls of a lock-free queue see a prefix of what was offered.
// expect: verified
// outcome: null null
// outcome: null 1
// outcome: 1 null
// outcome: 1 2
import java.util.*;
import java.util.concurrent.*;

public class LinkedQueuePolls {
    public static void main(String[] args) throws Exception {
        Queue<Integer> queue = new ConcurrentLinkedQueue<>();
        new Thread(() -> { queue.offer(1); queue.offer(2); }).start();
        System.out.println(queue.poll() + " " + queue.poll());
    }
}
