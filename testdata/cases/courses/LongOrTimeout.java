// A long orTimeout does not beat a thread that can run.
// expect: verified
// outcome: value
import java.util.concurrent.*;

public class LongOrTimeout {
    public static void main(String[] args) throws Exception {
        CompletableFuture<String> future = new CompletableFuture<String>().orTimeout(30, TimeUnit.SECONDS);
        new Thread(() -> future.complete("value")).start();
        System.out.println(future.join());
    }
}
