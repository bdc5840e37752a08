// A copy-on-write list is read as one snapshot.
// expect: verified
// outcome: [1]
// outcome: [1, 2]
// outcome: [2]
import java.util.*;
import java.util.concurrent.*;

public class CopyOnWriteSnapshot {
    public static void main(String[] args) throws Exception {
        List<Integer> list = new CopyOnWriteArrayList<>(List.of(1));
        new Thread(() -> { list.add(2); list.remove(0); }).start();
        System.out.println(list.toString());
    }
}
