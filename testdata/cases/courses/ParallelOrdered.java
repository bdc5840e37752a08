// forEachOrdered orders its actions, so they do not race.
// expect: verified
// flags: --races
// outcome: 123
import java.util.stream.*;

public class ParallelOrdered {
    static int digits;

    public static void main(String[] args) throws Exception {
        IntStream.rangeClosed(1, 3).parallel().forEachOrdered(n -> digits = 10 * digits + n);
        System.out.println(digits);
    }
}
