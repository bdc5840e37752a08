// Parallel sorts, prefixes, collectors and bulk map operations.
// expect: output
import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;

public class RunParallelLibrary {
    public static void main(String[] args) throws Exception {
        int[] numbers = new Random(1).ints(30_000, 0, 1000).toArray();
        Arrays.parallelSort(numbers);
        Arrays.parallelPrefix(numbers, Integer::sum);
        System.out.println(Arrays.hashCode(numbers));
        System.out.println(new TreeMap<>(IntStream.range(0, 5000).parallel().boxed().collect(Collectors.groupingByConcurrent(n -> n % 7, Collectors.counting()))));
        ConcurrentHashMap<Integer, Integer> map = new ConcurrentHashMap<>();
        IntStream.range(0, 5000).parallel().forEach(n -> map.merge(n % 100, n, Integer::sum));
        System.out.println(map.reduceValues(1, Integer::sum));
    }
}
