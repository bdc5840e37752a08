// An accumulator keeps the maximum under contention.
// expect: verified
// outcome: 5
import java.util.concurrent.atomic.*;

public class AccumulatorMaximum {
    public static void main(String[] args) throws Exception {
        LongAccumulator maximum = new LongAccumulator(Math::max, 0);
        Thread other = new Thread(() -> maximum.accumulate(5));
        other.start();
        maximum.accumulate(3);
        other.join();
        System.out.println(maximum.get());
    }
}
