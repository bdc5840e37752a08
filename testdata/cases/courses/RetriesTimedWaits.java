// Loops that retry timed waits close.
// expect: verified
// outcome: 1
import java.util.concurrent.*;

public class RetriesTimedWaits {
    public static void main(String[] args) throws Exception {
        BlockingQueue<Integer> queue = new LinkedBlockingQueue<>();
        FutureTask<Integer> consumer = new FutureTask<>(() -> {
            Integer item;
            while ((item = queue.poll(100, TimeUnit.MILLISECONDS)) == null) {}
            return item;
        });
        Thread thread = new Thread(consumer);
        thread.start();
        queue.put(1);
        while (thread.isAlive()) thread.join(50);
        System.out.println(consumer.get());
    }
}
