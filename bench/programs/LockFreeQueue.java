// Threads add to and take from a linked queue whose tail may lag, so that anyone who sees it
// lag moves it on. No item is lost or taken twice. Stresses compare-and-set loops that help
// each other. Arguments: threads, total items (dealt out in turn).
// expect: verified
// args: 2 4
import java.util.concurrent.atomic.AtomicReference;

public class LockFreeQueue {
    static final class Node {
        final int item;
        final AtomicReference<Node> next = new AtomicReference<>();

        Node(int item) {
            this.item = item;
        }
    }

    static final class Queue {
        final AtomicReference<Node> head = new AtomicReference<>(new Node(-1));
        final AtomicReference<Node> tail = new AtomicReference<>(head.get());

        void add(int item) {
            Node node = new Node(item);
            while (true) {
                Node last = tail.get();
                if (last.next.compareAndSet(null, node)) {
                    tail.compareAndSet(last, node);
                    return;
                }
                tail.compareAndSet(last, last.next.get());
            }
        }

        int take() {
            while (true) {
                Node first = head.get();
                Node second = first.next.get();
                assert second != null : "every take follows an add by the same thread";
                if (head.compareAndSet(first, second)) return second.item;
            }
        }
    }

    static final class User extends Thread {
        final Queue queue;
        final int first;
        final int stride;
        final int limit;
        int taken;

        User(Queue queue, int first, int stride, int limit) {
            this.queue = queue;
            this.first = first;
            this.stride = stride;
            this.limit = limit;
        }

        @Override
        public void run() {
            int bits = 0;
            for (int item = first; item < limit; item += stride) {
                queue.add(item);
                bits |= 1 << queue.take();
            }
            taken = bits;
        }
    }

    public static void main(String[] args) throws InterruptedException {
        User[] users = new User[Integer.parseInt(args[0])];
        int items = Integer.parseInt(args[1]);
        Queue queue = new Queue();
        for (int i = 0; i < users.length; i++) users[i] = new User(queue, i, users.length, items);
        for (User user : users) user.start();
        int bits = 0;
        for (User user : users) {
            user.join();
            assert (bits & user.taken) == 0;
            bits |= user.taken;
        }
        assert bits == (1 << items) - 1;
        assert queue.head.get() == queue.tail.get();
    }
}
