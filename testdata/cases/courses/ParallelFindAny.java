// findAny may give either element, and findFirst only the first.
// expect: verified
// outcome: 1 1
// outcome: 2 1
import java.util.*;

public class ParallelFindAny {
    public static void main(String[] args) throws Exception {
        System.out.println(List.of(1, 2).parallelStream().findAny().get() + " " + List.of(1, 2).parallelStream().findFirst().get());
    }
}
