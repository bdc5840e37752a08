// Two threads are the first to use String.format.
// expect: verified
// outcome: 1.50 002
import java.util.concurrent.*;

public class FormatInTwoThreads {
    public static void main(String[] args) throws Exception {
        FutureTask<String> other = new FutureTask<>(() -> String.format("%03d", 2));
        new Thread(other).start();
        System.out.println(String.format("%.2f", 1.5) + " " + other.get());
    }
}
