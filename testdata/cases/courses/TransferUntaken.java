// A second transfer waits for a taker that has gone.
// expect: deadlock
import java.util.concurrent.*;

public class TransferUntaken {
    public static void main(String[] args) throws Exception {
        TransferQueue<Integer> queue = new LinkedTransferQueue<>();
        new Thread(new FutureTask<>(queue::take)).start();
        queue.transfer(1);
        queue.transfer(2);
    }
}
