// expect: assertion
import java.util.*;

public class SharedMap {
    public static void main(String[] args) throws Exception {
        Map<Integer, String> names = new HashMap<>();
        Thread a = new Thread(() -> names.put(1, "a"), "alice");
        Thread b = new Thread(() -> names.put(2, "b"), "bob");
        a.start();
        b.start();
        a.join();
        b.join();
        assert names.containsKey(1) && names.containsKey(2);
    }
}
