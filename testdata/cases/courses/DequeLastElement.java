// Only one end of a concurrent deque gets its last element.
// expect: verified
// outcome: 1 null
// outcome: null 1
import java.util.*;
import java.util.concurrent.*;

public class DequeLastElement {
    public static void main(String[] args) throws Exception {
        Deque<Integer> deque = new ConcurrentLinkedDeque<>(List.of(1));
        FutureTask<Integer> thief = new FutureTask<>(deque::pollLast);
        new Thread(thief).start();
        System.out.println(deque.pollFirst() + " " + thief.get());
    }
}
