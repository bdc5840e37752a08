// The next task goes to the same worker or to a new one.
// expect: verified
// outcome: true
// outcome: false
import java.util.concurrent.*;

public class ForkJoinEitherWorker {
    public static void main(String[] args) throws Exception {
        ForkJoinPool pool = new ForkJoinPool(2);
        BlockingQueue<Thread> workers = new ArrayBlockingQueue<>(2);
        pool.execute(() -> workers.add(Thread.currentThread()));
        Thread first = workers.take();
        pool.execute(() -> workers.add(Thread.currentThread()));
        System.out.println(first == workers.take());
    }
}
