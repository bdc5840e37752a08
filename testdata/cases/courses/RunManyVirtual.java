// Two thousand virtual threads sleep and add.
// expect: output
// jdk: 21
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.stream.*;

public class RunManyVirtual {
    public static void main(String[] args) throws Exception {
        LongAdder sum = new LongAdder();
        try (ExecutorService pool = Executors.newVirtualThreadPerTaskExecutor()) {
            IntStream.range(0, 2000).forEach(n -> pool.submit(() -> { Thread.sleep(n % 10); sum.add(n); return null; }));
        }
        Thread named = Thread.ofVirtual().name("v", 1).unstarted(() -> {});
        System.out.println(sum + " " + named.getName() + " " + named.isVirtual() + " " + named.isDaemon() + " " + named.getThreadGroup().getName());
    }
}
