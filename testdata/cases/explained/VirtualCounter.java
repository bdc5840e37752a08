// expect: assertion
// jdk: 21
import java.util.concurrent.*;

public class VirtualCounter {
    static int count;

    public static void main(String[] args) throws Exception {
        try (ExecutorService pool = Executors.newVirtualThreadPerTaskExecutor()) {
            pool.submit(() -> count++);
            pool.submit(() -> count++);
        }
        assert count == 2;
    }
}
