// A parallel stream loses an element of an unsynchronised list.
// expect: assertion
import java.util.*;
import java.util.stream.*;

public class ParallelAddToList {
    public static void main(String[] args) throws Exception {
        List<Integer> seen = new ArrayList<>(8);
        IntStream.range(0, 4).parallel().forEach(seen::add);
        assert seen.size() == 4;
    }
}
