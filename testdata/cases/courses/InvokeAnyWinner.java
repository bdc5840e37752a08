// Either task may win invokeAny.
// expect: verified
// outcome: a
// outcome: b
import java.util.*;
import java.util.concurrent.*;

public class InvokeAnyWinner {
    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        System.out.println(pool.invokeAny(List.<Callable<String>>of(() -> "a", () -> "b")));
        pool.shutdown();
    }
}
