// A future that nobody completes takes its default.
// expect: verified
// outcome: default
import java.util.concurrent.*;

public class FutureDefaultOnTimeout {
    public static void main(String[] args) throws Exception {
        System.out.println(new CompletableFuture<String>().completeOnTimeout("default", 5, TimeUnit.SECONDS).join());
    }
}
