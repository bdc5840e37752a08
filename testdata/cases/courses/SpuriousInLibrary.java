// The JDK's own waits tolerate spurious wake-ups.
// expect: verified
// flags: --spurious
// outcome: 1
import java.util.concurrent.*;

public class SpuriousInLibrary {
    public static void main(String[] args) throws Exception {
        BlockingQueue<Integer> queue = new SynchronousQueue<>();
        ExecutorService pool = Executors.newFixedThreadPool(1);
        Future<Integer> result = pool.submit(queue::take);
        queue.put(1);
        System.out.println(result.get());
        pool.shutdown();
    }
}
