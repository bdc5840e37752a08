// A timeout at a barrier breaks it for the other party.
// expect: verified
// outcome: passed passed
// outcome: TimeoutException BrokenBarrierException
import java.util.concurrent.*;

public class BarrierBroken {
    static String attempt(Callable<?> wait) {
        try { wait.call(); return "passed"; } catch (Exception e) { return e.getClass().getSimpleName(); }
    }

    public static void main(String[] args) throws Exception {
        CyclicBarrier barrier = new CyclicBarrier(2);
        FutureTask<String> other = new FutureTask<>(() -> attempt(barrier::await));
        new Thread(other).start();
        System.out.println(attempt(() -> barrier.await(10, TimeUnit.MILLISECONDS)) + " " + other.get());
    }
}
