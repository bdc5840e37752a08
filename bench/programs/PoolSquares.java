// A fixed thread pool squares numbers, and is then shut down. Each task runs once and each
// future gets its own result. Stresses ThreadPoolExecutor, its queue and FutureTask.
// Arguments: pool threads, tasks.
// expect: verified
// args: 2 3
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

public class PoolSquares {
    static final class Square implements Callable<Integer> {
        final int side;
        final AtomicInteger calls;

        Square(int side, AtomicInteger calls) {
            this.side = side;
            this.calls = calls;
        }

        @Override
        public Integer call() {
            calls.incrementAndGet();
            return side * side;
        }
    }

    public static void main(String[] args) throws InterruptedException, ExecutionException {
        ExecutorService pool = Executors.newFixedThreadPool(Integer.parseInt(args[0]));
        int tasks = Integer.parseInt(args[1]);
        AtomicInteger calls = new AtomicInteger();
        List<Future<Integer>> squares = new ArrayList<>();
        for (int i = 0; i < tasks; i++) squares.add(pool.submit(new Square(i, calls)));
        for (int i = 0; i < tasks; i++) assert squares.get(i).get() == i * i;
        pool.shutdown();
        assert calls.get() == tasks;
    }
}
