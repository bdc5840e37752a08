// A shutdown hook that joins the exiting thread waits for good.
// expect: deadlock
import java.util.concurrent.*;

public class HookJoinsExiter {
    public static void main(String[] args) throws Exception {
        Thread main = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(new Thread(new FutureTask<>(() -> { main.join(); return null; })));
        System.exit(0);
    }
}
