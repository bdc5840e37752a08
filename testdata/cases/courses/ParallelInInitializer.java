// A parallel stream in a static initializer waits for its own class.
// expect: deadlock
import java.util.stream.*;

public class ParallelInInitializer {
    static class Table {
        static final int SUM = IntStream.range(0, 2).parallel().map(n -> n + 1).sum();
    }

    public static void main(String[] args) throws Exception {
        System.out.println(Table.SUM);
    }
}
