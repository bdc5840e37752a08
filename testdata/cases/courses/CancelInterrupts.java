// Cancelling interrupts a task that has begun, and the next task does not see the interrupt.
// expect: verified
// outcome: never false
// outcome: interrupted false
import java.util.concurrent.*;

public class CancelInterrupts {
    static volatile String fate = "never";

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(1);
        Future<?> task = pool.submit(() -> {
            try { new CountDownLatch(1).await(); } catch (InterruptedException e) { fate = "interrupted"; }
        });
        assert task.cancel(true);
        boolean leaked = pool.submit(Thread::interrupted).get();
        pool.shutdown();
        System.out.println(fate + " " + leaked);
    }
}
