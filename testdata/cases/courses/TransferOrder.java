// Two producers reach a transfer queue in either order.
// expect: verified
// outcome: 1 2
// outcome: 2 1
import java.util.concurrent.*;

public class TransferOrder {
    public static void main(String[] args) throws Exception {
        TransferQueue<Integer> queue = new LinkedTransferQueue<>();
        new Thread(() -> queue.add(1)).start();
        new Thread(new FutureTask<>(() -> { queue.transfer(2); return null; })).start();
        System.out.println(queue.take() + " " + queue.take());
    }
}
