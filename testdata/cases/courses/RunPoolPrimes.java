// A pool counts primes in ranges.
// expect: output
import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;

public class RunPoolPrimes {
    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(8);
        List<Future<Long>> counts = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            int from = i * 500;
            counts.add(pool.submit(() -> IntStream.range(from, from + 500).filter(n -> n > 1 && IntStream.rangeClosed(2, (int) Math.sqrt(n)).noneMatch(d -> n % d == 0)).count()));
        }
        for (Future<Long> count : counts) System.out.println(count.get());
        pool.shutdown();
    }
}
