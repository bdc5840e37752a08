// Two threads are the first to use UUID, regular expressions and BigDecimal.
// expect: verified
// outcome: true true
import java.math.*;
import java.util.*;
import java.util.concurrent.*;

public class IdentifiersInTwoThreads {
    public static void main(String[] args) throws Exception {
        Callable<Boolean> work = () -> UUID.randomUUID().toString().matches("[-0-9a-f]+") && new BigDecimal("1.25").pow(30).signum() > 0;
        FutureTask<Boolean> other = new FutureTask<>(work);
        new Thread(other).start();
        System.out.println(work.call() + " " + other.get());
    }
}
