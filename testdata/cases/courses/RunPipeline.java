// Stages pass items through four kinds of queue.
// expect: output
import java.util.*;
import java.util.concurrent.*;

public class RunPipeline {
    public static void main(String[] args) throws Exception {
        List<BlockingQueue<Integer>> queues = List.of(new ArrayBlockingQueue<>(3), new SynchronousQueue<>(), new LinkedTransferQueue<>(), new LinkedBlockingDeque<>());
        ExecutorService pool = Executors.newCachedThreadPool();
        for (int i = 0; i < 3; i++) {
            BlockingQueue<Integer> in = queues.get(i), out = queues.get(i + 1);
            pool.submit(() -> { while (true) out.put(in.take() + 1); });
        }
        for (int i = 0; i < 1000; i++) queues.get(0).put(i);
        long digest = 0;
        for (int i = 0; i < 1000; i++) digest = digest * 31 + queues.get(3).take();
        pool.shutdownNow();
        System.out.println(digest + " " + pool.awaitTermination(5, TimeUnit.SECONDS));
    }
}
