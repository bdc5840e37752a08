// A delayed executor runs its task.
// expect: verified
// outcome: 1
import java.util.concurrent.*;

public class DelayedExecutorRuns {
    public static void main(String[] args) throws Exception {
        System.out.println(CompletableFuture.supplyAsync(() -> 1, CompletableFuture.delayedExecutor(10, TimeUnit.MILLISECONDS)).join());
    }
}
