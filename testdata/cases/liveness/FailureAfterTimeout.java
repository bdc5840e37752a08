// The timeout is the only fair way on from a spin that could also end by itself.
// flags: --livelock
// expect: assertion
import gov.nasa.jpf.vm.Verify;
import java.util.concurrent.*;

public class FailureAfterTimeout {
    static final CountDownLatch done = new CountDownLatch(1);
    static volatile boolean stop;

    public static void main(String[] args) throws Exception {
        new Thread(() -> {
            while (!stop && Verify.getBoolean()) { }
            done.countDown();
        }).start();
        boolean finished = done.await(5, TimeUnit.SECONDS);
        stop = true;
        assert finished;
    }
}
