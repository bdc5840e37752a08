// Asynchronous stages in the default executor give one result.
// expect: verified
// outcome: 6
import java.util.concurrent.*;

public class AsyncChain {
    public static void main(String[] args) throws Exception {
        System.out.println(CompletableFuture.supplyAsync(() -> 2).thenApplyAsync(n -> n * 3).join());
    }
}
