// A pool adds a worker when its only one waits for a future.
// expect: verified
// outcome: 1
import java.util.concurrent.*;

public class ForkJoinCompensates {
    public static void main(String[] args) throws Exception {
        ForkJoinPool pool = new ForkJoinPool(1);
        CompletableFuture<Integer> source = new CompletableFuture<>(), result = new CompletableFuture<>();
        pool.execute(() -> {
            pool.execute(() -> source.complete(1));
            result.complete(source.join());
        });
        System.out.println(result.join());
    }
}
