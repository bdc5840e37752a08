// Two threads are the first to use collectors and scanners.
// expect: verified
// outcome: {1=2, 2=1} {1=2, 2=1}
import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;

public class StreamsInTwoThreads {
    public static void main(String[] args) throws Exception {
        Callable<Object> work = () -> new Scanner("a bb c").tokens().collect(Collectors.groupingBy(String::length, Collectors.counting()));
        FutureTask<Object> other = new FutureTask<>(work);
        new Thread(other).start();
        System.out.println(work.call() + " " + other.get());
    }
}
