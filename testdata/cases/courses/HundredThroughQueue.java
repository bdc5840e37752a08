// A hundred items pass through a small queue.
// expect: verified
// outcome: 4950
import java.util.concurrent.*;

public class HundredThroughQueue {
    public static void main(String[] args) throws Exception {
        BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(2);
        new Thread(new FutureTask<>(() -> { for (int i = 0; i < 100; i++) queue.put(i); return null; })).start();
        int sum = 0;
        for (int i = 0; i < 100; i++) sum += queue.take();
        System.out.println(sum);
    }
}
