// Two threads are the first to use java.time.
// expect: verified
// outcome: 2020-03-01 2020-03-01
import java.time.*;
import java.util.concurrent.*;

public class DatesInTwoThreads {
    public static void main(String[] args) throws Exception {
        Callable<String> next = () -> LocalDate.parse("2020-02-29").plusDays(1).atStartOfDay(ZoneId.of("Europe/Paris")).format(java.time.format.DateTimeFormatter.ofPattern("yyyy-MM-dd"));
        FutureTask<String> other = new FutureTask<>(next);
        new Thread(other).start();
        System.out.println(next.call() + " " + other.get());
    }
}
