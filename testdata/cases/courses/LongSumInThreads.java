// Long private computations cost no states.
// expect: verified
// outcome: true
import java.util.concurrent.*;

public class LongSumInThreads {
    public static void main(String[] args) throws Exception {
        Callable<Long> work = () -> {
            long sum = 0;
            for (int i = 0; i < 3_000_000; i++) sum = sum * 31 + i;
            return sum;
        };
        FutureTask<Long> other = new FutureTask<>(work);
        new Thread(other).start();
        System.out.println(work.call().equals(other.get()));
    }
}
