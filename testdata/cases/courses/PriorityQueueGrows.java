// A priority queue grows while two threads add to it.
// expect: verified
// outcome: 1 2 3
import java.util.concurrent.*;

public class PriorityQueueGrows {
    public static void main(String[] args) throws Exception {
        BlockingQueue<Integer> queue = new PriorityBlockingQueue<>(1);
        queue.add(3);
        Thread other = new Thread(() -> queue.add(2));
        other.start();
        queue.add(1);
        other.join();
        System.out.println(queue.take() + " " + queue.take() + " " + queue.take());
    }
}
