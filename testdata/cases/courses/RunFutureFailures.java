// Failures and cancellations pass along chains of futures.
// expect: output
import java.util.concurrent.*;

public class RunFutureFailures {
    public static void main(String[] args) throws Exception {
        CompletableFuture<Integer> failed = CompletableFuture.supplyAsync(() -> Integer.parseInt("x"));
        System.out.println(failed.thenApplyAsync(n -> n + 1).handle((n, e) -> e.toString()).get());
        CompletableFuture<Integer> cancelled = new CompletableFuture<>();
        CompletableFuture<Integer> next = cancelled.thenCompose(CompletableFuture::completedFuture);
        cancelled.cancel(true);
        System.out.println(next.isCancelled() + " " + next.handle((n, e) -> e.getCause().getClass()).join());
        CompletableFuture<Integer> chain = CompletableFuture.completedFuture(0);
        for (int i = 0; i < 500; i++) chain = chain.thenApplyAsync(n -> n + 1);
        System.out.println(chain.get());
    }
}
