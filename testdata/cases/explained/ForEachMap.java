// expect: exception java.util.ConcurrentModificationException
import java.util.*;

public class ForEachMap {
    public static void main(String[] args) throws Exception {
        Map<String, Integer> stock = new HashMap<>(Map.of("tea", 0, "jam", 0));
        for (String name : stock.keySet()) {
            stock.remove(name);
        }
    }
}
