// expect: exception java.lang.NullPointerException
import java.util.*;
import java.util.concurrent.*;

public class EvictedEntry {
    public static void main(String[] args) throws Exception {
        Map<String, String> cache = new ConcurrentHashMap<>();
        cache.put("tea", "green");
        new Thread(() -> cache.remove("tea"), "evictor").start();
        if (cache.containsKey("tea")) {
            String kind = cache.get("tea");
            System.out.println(kind.length());
        }
    }
}
