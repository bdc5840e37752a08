// Two threads are the first to use a charset.
// expect: verified
// outcome: ab ab
import java.util.concurrent.*;

public class CodecsInTwoThreads {
    public static void main(String[] args) throws Exception {
        Callable<String> work = () -> new String("ab".getBytes("UTF-16"), "UTF-16") + java.nio.charset.Charset.forName("KOI8-R").decode(java.nio.ByteBuffer.allocate(0));
        FutureTask<String> other = new FutureTask<>(work);
        new Thread(other).start();
        System.out.println(work.call() + " " + other.get());
    }
}
