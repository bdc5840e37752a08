// A parallel collect keeps the order of its source.
// expect: verified
// outcome: [2, 4, 6]
import java.util.*;
import java.util.stream.*;

public class ParallelCollect {
    public static void main(String[] args) throws Exception {
        System.out.println(List.of(1, 2, 3).parallelStream().map(n -> 2 * n).collect(Collectors.toList()));
    }
}
