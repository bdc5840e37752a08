// Both parties to a timed exchange agree on whether it happened.
// expect: verified
// outcome: b a
// outcome: late late
import java.util.concurrent.*;

public class ExchangeTimesOut {
    static String swap(Exchanger<String> exchanger, String mine) throws Exception {
        try { return exchanger.exchange(mine, 10, TimeUnit.MILLISECONDS); } catch (TimeoutException e) { return "late"; }
    }

    public static void main(String[] args) throws Exception {
        Exchanger<String> exchanger = new Exchanger<>();
        FutureTask<String> other = new FutureTask<>(() -> swap(exchanger, "b"));
        new Thread(other).start();
        System.out.println(swap(exchanger, "a") + " " + other.get());
    }
}
