// An iteration of a concurrent map may see the second key without the first.
// expect: verified
// outcome: []
// outcome: [1]
// outcome: [2]
// outcome: [1, 2]
import java.util.*;
import java.util.concurrent.*;

public class MapWeakIteration {
    public static void main(String[] args) throws Exception {
        Map<Integer, Integer> map = new ConcurrentHashMap<>();
        new Thread(() -> { map.put(1, 1); map.put(2, 2); }).start();
        System.out.println(map.keySet().toString());
    }
}
