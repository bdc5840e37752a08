// The first element of a skip list depends on a racing add.
// expect: verified
// outcome: 1 [2]
// outcome: 2 [1]
import java.util.*;
import java.util.concurrent.*;

public class SkipListPollFirst {
    public static void main(String[] args) throws Exception {
        ConcurrentSkipListSet<Integer> set = new ConcurrentSkipListSet<>(List.of(2));
        Thread adder = new Thread(() -> set.add(1));
        adder.start();
        int first = set.pollFirst();
        adder.join();
        System.out.println(first + " " + set);
    }
}
