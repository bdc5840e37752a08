// anyOf takes whichever future completes first.
// expect: verified
// outcome: a
// outcome: b
import java.util.concurrent.*;

public class AnyOfThreads {
    public static void main(String[] args) throws Exception {
        Executor spawn = task -> new Thread(task).start();
        System.out.println(CompletableFuture.anyOf(CompletableFuture.supplyAsync(() -> "a", spawn), CompletableFuture.supplyAsync(() -> "b", spawn)).join());
    }
}
