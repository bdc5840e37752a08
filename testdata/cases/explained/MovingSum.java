// expect: assertion
import java.util.concurrent.*;

public class MovingSum {
    public static void main(String[] args) throws Exception {
        ConcurrentLinkedQueue<String> queue = new ConcurrentLinkedQueue<>();
        queue.add("a");
        new Thread(() -> {
            queue.poll();
            queue.add("b");
        }, "rotator").start();
        assert queue.size() <= 1;
    }
}
