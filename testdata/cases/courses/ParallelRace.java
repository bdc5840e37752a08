// Tasks of a parallel stream race on a field.
// expect: race ParallelRace.sum
// flags: --races
import java.util.stream.*;

public class ParallelRace {
    static int sum;

    public static void main(String[] args) throws Exception {
        IntStream.range(0, 2).parallel().forEach(n -> sum += n);
    }
}
