// An offer to a synchronous queue succeeds only if the taker already waits.
// expect: verified
// outcome: true
// outcome: false
import java.util.concurrent.*;

public class SynchronousOffer {
    public static void main(String[] args) throws Exception {
        BlockingQueue<Integer> queue = new SynchronousQueue<>();
        new Thread(new FutureTask<>(queue::take)).start();
        boolean taken = queue.offer(1);
        if (!taken) queue.put(2);
        System.out.println(taken);
    }
}
