// A blocking deque used as a stack gives either order.
// expect: verified
// outcome: 1 2
// outcome: 2 1
import java.util.concurrent.*;

public class BlockingDequeEnds {
    public static void main(String[] args) throws Exception {
        BlockingDeque<Integer> deque = new LinkedBlockingDeque<>(2);
        new Thread(() -> { deque.addFirst(1); deque.addFirst(2); }).start();
        System.out.println(deque.takeFirst() + " " + deque.takeFirst());
    }
}
