// Either virtual task may win invokeAny.
// expect: verified
// outcome: a
// outcome: b
// jdk: 21
import java.util.*;
import java.util.concurrent.*;

public class VirtualInvokeAny {
    public static void main(String[] args) throws Exception {
        try (ExecutorService pool = Executors.newVirtualThreadPerTaskExecutor()) {
            System.out.println(pool.invokeAny(List.<Callable<String>>of(() -> "a", () -> "b")));
        }
    }
}
