// expect: assertion
import java.util.concurrent.*;

public class Futures {
    static int total;

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        CompletableFuture<Void> a = CompletableFuture.runAsync(() -> total += 1, pool);
        CompletableFuture<Void> b = CompletableFuture.runAsync(() -> total += 2, pool);
        CompletableFuture.allOf(a, b).join();
        pool.shutdown();
        assert total == 3 : total;
    }
}
