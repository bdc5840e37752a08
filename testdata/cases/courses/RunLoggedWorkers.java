// Workers log through a handler with a formatter.
// expect: output
import java.time.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.logging.*;

public class RunLoggedWorkers {
    public static void main(String[] args) throws Exception {
        Logger log = Logger.getLogger("shop");
        log.setUseParentHandlers(false);
        Set<String> lines = new ConcurrentSkipListSet<>();
        log.addHandler(new StreamHandler() {
            public void publish(LogRecord record) { lines.add(record.getLevel() + " " + record.getSourceClassName() + " " + new SimpleFormatter().formatMessage(record)); }
        });
        ExecutorService pool = Executors.newWorkStealingPool(3);
        for (int i = 0; i < 6; i++) {
            LocalDate day = LocalDate.of(2024, 2, 26).plusDays(i);
            pool.execute(() -> log.log(Level.INFO, "{0} is a {1}", new Object[] {day, day.getDayOfWeek()}));
        }
        pool.shutdown();
        pool.awaitTermination(1, TimeUnit.MINUTES);
        lines.forEach(System.out::println);
    }
}
