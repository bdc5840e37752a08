// shutdownNow returns the queued task unless the worker has taken it.
// expect: verified
// outcome: left=0 ran=2
// outcome: left=1 ran=1
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

public class ShutdownNowDrains {
    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        AtomicInteger ran = new AtomicInteger();
        pool.execute(ran::incrementAndGet);
        pool.execute(ran::incrementAndGet);
        int left = pool.shutdownNow().size();
        assert pool.awaitTermination(1, TimeUnit.MINUTES);
        System.out.println("left=" + left + " ran=" + ran);
    }
}
