// Calls by reflection in two threads can lose an update.
// expect: verified
// outcome: 1
// outcome: 2
import java.util.concurrent.*;

public class ReflectInTwoThreads {
    static int count;

    static void add() { count++; }

    public static void main(String[] args) throws Exception {
        Callable<Object> call = () -> Class.forName("ReflectInTwoThreads").getDeclaredMethod("add").invoke(null);
        FutureTask<Object> other = new FutureTask<>(call);
        new Thread(other).start();
        call.call();
        other.get();
        System.out.println(count);
    }
}
