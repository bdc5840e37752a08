// An exception in a forked task reaches the joiner.
// expect: exception java.lang.ArithmeticException
import java.util.concurrent.*;

public class ForkJoinFailure {
    public static void main(String[] args) throws Exception {
        ForkJoinTask.adapt((Runnable) () -> { throw new ArithmeticException(); }).fork().join();
    }
}
