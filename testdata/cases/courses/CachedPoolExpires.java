// The idle thread of a cached pool ends by itself.
// expect: verified
// outcome: 1
import java.util.concurrent.*;

public class CachedPoolExpires {
    public static void main(String[] args) throws Exception {
        System.out.println(Executors.newCachedThreadPool().submit(() -> 1).get());
    }
}
