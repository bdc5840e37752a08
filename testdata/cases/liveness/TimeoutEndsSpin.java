// A long timeout expires while another thread counts in vain.
// flags: --livelock
// expect: verified
import java.util.concurrent.*;

public class TimeoutEndsSpin {
    static volatile boolean stop;
    static int rounds;

    public static void main(String[] args) throws Exception {
        new Thread(() -> {
            while (!stop) rounds++;
        }).start();
        new CountDownLatch(1).await(5, TimeUnit.SECONDS);
        stop = true;
    }
}
