// Threads add to and take from a linked queue whose tail may lag, so that anyone who sees it
// lag moves it on. No item is lost or taken twice. Stresses compare-and-set loops that help
// each other. Arguments: threads, total items (dealt out in turn).
// expect: verified
// args: 3 4
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;

public class LockFreeQueue {
    static final class Node {
        final int item;
        volatile Node next;

        Node(int item) {
            this.item = item;
        }
    }

    static final class Queue {
        final AtomicReferenceFieldUpdater<Queue, Node> heads = AtomicReferenceFieldUpdater.newUpdater(Queue.class, Node.class, "head");
        final AtomicReferenceFieldUpdater<Queue, Node> tails = AtomicReferenceFieldUpdater.newUpdater(Queue.class, Node.class, "tail");
        final AtomicReferenceFieldUpdater<Node, Node> links = AtomicReferenceFieldUpdater.newUpdater(Node.class, Node.class, "next");
        volatile Node head = new Node(-1);
        volatile Node tail = head;

        void add(int item) {
            Node node = new Node(item);
            while (true) {
                Node last = tail;
                if (links.compareAndSet(last, null, node)) {
                    tails.compareAndSet(this, last, node);
                    return;
                }
                tails.compareAndSet(this, last, last.next);
            }
        }

        int take() {
            while (true) {
                Node first = head;
                Node second = first.next;
                assert second != null : "every take follows an add by the same thread";
                if (heads.compareAndSet(this, first, second)) return second.item;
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
        assert queue.head == queue.tail;
    }
}
