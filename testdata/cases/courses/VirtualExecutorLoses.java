// Tasks in virtual threads can lose an update.
// expect: verified
// outcome: 1
// outcome: 2
// jdk: 21
import java.util.concurrent.*;

public class VirtualExecutorLoses {
    static int count;

    public static void main(String[] args) throws Exception {
        try (ExecutorService pool = Executors.newVirtualThreadPerTaskExecutor()) {
            pool.submit(() -> count++);
            pool.submit(() -> count++);
        }
        System.out.println(count);
    }
}
