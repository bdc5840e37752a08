// A parallel forEach visits two elements in either order.
// expect: verified
// outcome: [1, 2]
// outcome: [2, 1]
import java.util.*;

public class ParallelPairOrder {
    public static void main(String[] args) throws Exception {
        List<Integer> seen = new Vector<>();
        List.of(1, 2).parallelStream().forEach(seen::add);
        System.out.println(seen);
    }
}
