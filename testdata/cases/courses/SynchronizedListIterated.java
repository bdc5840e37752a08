// Iterating a synchronized list without its lock fails.
// expect: exception java.util.ConcurrentModificationException
import java.util.*;

public class SynchronizedListIterated {
    public static void main(String[] args) throws Exception {
        List<Integer> list = Collections.synchronizedList(new ArrayList<>(List.of(1, 2)));
        new Thread(() -> list.add(3)).start();
        for (int n : list) assert n > 0;
    }
}
