// Two threads fill a concurrent map past its threshold.
// expect: verified
// outcome: {1=1, 2=2, 3=3}
import java.util.*;
import java.util.concurrent.*;

public class MapResizes {
    public static void main(String[] args) throws Exception {
        Map<Integer, Integer> map = new ConcurrentHashMap<>(1);
        Thread other = new Thread(() -> { map.put(1, 1); map.put(3, 3); });
        other.start();
        map.put(2, 2);
        other.join();
        System.out.println(new TreeMap<>(map));
    }
}
