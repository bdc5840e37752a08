// A task that races with shutdown is either run or rejected.
// expect: verified
// outcome: ran
// outcome: rejected
import java.util.concurrent.*;

public class SubmitRacesShutdown {
    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(1);
        new Thread(pool::shutdown).start();
        try {
            System.out.println(pool.submit(() -> "ran").get());
        } catch (RejectedExecutionException e) {
            System.out.println("rejected");
        }
    }
}
