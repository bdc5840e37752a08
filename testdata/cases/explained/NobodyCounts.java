// expect: deadlock
import java.util.concurrent.*;

public class NobodyCounts {
    public static void main(String[] args) throws Exception {
        CountDownLatch done = new CountDownLatch(2);
        new Thread(done::countDown, "worker").start();
        done.await();
    }
}
