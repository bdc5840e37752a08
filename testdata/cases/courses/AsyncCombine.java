// Two asynchronous results are combined.
// expect: verified
// outcome: 5
import java.util.concurrent.*;

public class AsyncCombine {
    public static void main(String[] args) throws Exception {
        System.out.println(CompletableFuture.supplyAsync(() -> 2).thenCombine(CompletableFuture.supplyAsync(() -> 3), Integer::sum).get());
    }
}
