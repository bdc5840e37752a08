// expect: deadlock
import java.util.concurrent.*;

public class NeverCompleted {
    public static void main(String[] args) throws Exception {
        CompletableFuture<Integer> port = new CompletableFuture<>();
        Runnable task = () -> port.complete(Integer.parseInt("http"));
        new Thread(new FutureTask<>(task, null), "worker").start();
        port.get();
    }
}
