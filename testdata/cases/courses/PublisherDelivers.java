// A publisher delivers its items in order.
// expect: verified
// outcome: [1, 2]
import java.util.*;
import java.util.concurrent.*;

public class PublisherDelivers {
    public static void main(String[] args) throws Exception {
        List<Integer> seen = new ArrayList<>();
        SubmissionPublisher<Integer> publisher = new SubmissionPublisher<>(task -> new Thread(task).start(), 4);
        CompletableFuture<Void> done = publisher.consume(seen::add);
        publisher.submit(1);
        publisher.submit(2);
        publisher.close();
        done.join();
        System.out.println(seen);
    }
}
