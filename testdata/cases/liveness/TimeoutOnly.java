// The loop is fair only because it takes in a long timeout, beside a spin that could end.
// flags: --livelock
// expect: livelock
import gov.nasa.jpf.vm.Verify;
import java.util.concurrent.*;

public class TimeoutOnly {
    static final CountDownLatch done = new CountDownLatch(1);
    static volatile boolean turn;

    public static void main(String[] args) throws Exception {
        new Thread(() -> {
            while (Verify.getBoolean()) turn = !turn;
            done.countDown();
        }).start();
        while (!done.await(5, TimeUnit.SECONDS)) { }
    }
}
