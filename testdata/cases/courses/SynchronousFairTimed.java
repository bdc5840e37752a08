// A timed poll of a fair synchronous queue agrees with a timed offer.
// expect: verified
// outcome: true 1
// outcome: false null
import java.util.concurrent.*;

public class SynchronousFairTimed {
    public static void main(String[] args) throws Exception {
        BlockingQueue<Integer> queue = new SynchronousQueue<>(true);
        FutureTask<Integer> taker = new FutureTask<>(() -> queue.poll(10, TimeUnit.MILLISECONDS));
        new Thread(taker).start();
        System.out.println(queue.offer(1, 10, TimeUnit.MILLISECONDS) + " " + taker.get());
    }
}
