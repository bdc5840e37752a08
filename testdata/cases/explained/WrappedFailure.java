// expect: exception java.util.concurrent.ExecutionException
import java.util.concurrent.*;

public class WrappedFailure {
    static String name = "tea";

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        Future<Integer> length = pool.submit(() -> name.length());
        name = null;
        pool.shutdown();
        length.get();
    }
}
