// expect: assertion
import java.util.*;

public class SharedList {
    public static void main(String[] args) throws Exception {
        List<String> names = new ArrayList<>(4);
        Thread a = new Thread(() -> names.add("a"), "alice");
        Thread b = new Thread(() -> names.add("b"), "bob");
        a.start();
        b.start();
        a.join();
        b.join();
        assert names.size() == 2 : names.size();
    }
}
