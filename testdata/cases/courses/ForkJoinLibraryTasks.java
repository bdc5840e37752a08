// Tasks that are all library code still interleave with other threads.
// expect: verified
// outcome: 0 0
// outcome: 0 1
// outcome: 0 2
// outcome: 1 1
// outcome: 1 2
// outcome: 2 2
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

public class ForkJoinLibraryTasks {
    public static void main(String[] args) throws Exception {
        ForkJoinPool pool = new ForkJoinPool(1);
        AtomicInteger count = new AtomicInteger();
        pool.execute(count::incrementAndGet);
        pool.execute(count::incrementAndGet);
        System.out.println(count.get() + " " + count.get());
    }
}
