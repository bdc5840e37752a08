// A thread that is left alone in its loop stops at the same places whether or not its code is linked yet.
// flags: --ltl []("ask()"-><>"answer()")
// expect: ltl
import gov.nasa.jpf.vm.Verify;
import java.util.concurrent.locks.*;

public class LoneLoopReplays {
    static final Lock lock = new ReentrantLock();
    static int x, y;
    static boolean stop;

    static void ask() { }

    static void answer() { }

    public static void main(String[] args) {
        new Thread(() -> {
            while (!stop) {
                y = (y + 1) % 3;
                lock.lock();
                y = 0;
                x = (x + 1) % 3;
                ask();
                lock.unlock();
                y = 2;
            }
        }).start();
        new Thread(() -> {
            if (Verify.getBoolean()) {
                y = (y + 1) % 3;
                while (Verify.getBoolean()) {
                    ask();
                    x = (x + 1) % 3;
                }
            }
        }).start();
    }
}
