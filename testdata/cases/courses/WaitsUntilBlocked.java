// A loop that polls another thread's state sees it wait.
// expect: verified
// outcome: WAITING
import java.util.concurrent.*;

public class WaitsUntilBlocked {
    public static void main(String[] args) throws Exception {
        CountDownLatch go = new CountDownLatch(1);
        Thread other = new Thread(new FutureTask<>(() -> { go.await(); return null; }));
        other.start();
        while (other.getState() != Thread.State.WAITING) Thread.sleep(1);
        System.out.println(other.getState());
        go.countDown();
    }
}
