// expect: deadlock
import java.util.concurrent.*;

public class ShortOfParties {
    public static void main(String[] args) throws Exception {
        CyclicBarrier round = new CyclicBarrier(2);
        new Thread(() -> {}, "worker").start();
        round.await();
    }
}
