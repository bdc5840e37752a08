// A web shop with its network stubbed out: 18 threads, and three missed signals.
//
// A request goes from a connector to a handler, which asks three replicas for the
// page and takes the first answer. Each replica's Mailbox tests its condition
// outside the lock, so it can miss its signal. One that does goes unnoticed; when
// all three do, the shop hangs.
//
// expect: deadlock
import java.util.concurrent.CountDownLatch;

public class WebShop {
    static class Mailbox {
        volatile String request;

        synchronized void post(String path) {
            request = path;
            notify();
        }

        String take() throws InterruptedException {
            if (request == null) {
                synchronized (this) {
                    wait();
                }
            }
            return request;
        }
    }

    interface Job {
        void run() throws InterruptedException;
    }

    static final Mailbox cache = new Mailbox(), database = new Mailbox(), archive = new Mailbox();
    static final CountDownLatch accepted = new CountDownLatch(1), answered = new CountDownLatch(1);
    static final CountDownLatch closing = new CountDownLatch(1);

    static void daemon(String name, Job job) {
        Thread thread = new Thread(() -> {
            try {
                job.run();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }, name);
        thread.setDaemon(true);
        thread.start();
    }

    static void replica(Mailbox mailbox) throws InterruptedException {
        mailbox.take();
        answered.countDown();
    }

    static void handle(String path) throws InterruptedException {
        accepted.await();
        cache.post(path);
        database.post(path);
        archive.post(path);
    }

    public static void main(String[] args) throws InterruptedException {
        for (int i = 1; i <= 8; i++) {
            daemon("keep-alive-" + i, closing::await);
        }
        for (String chore : new String[] {"sessions", "metrics", "access-log", "reloader"}) {
            daemon(chore, closing::await);
        }
        daemon("cache-replica", () -> replica(cache));
        daemon("db-replica", () -> replica(database));
        daemon("archive-replica", () -> replica(archive));
        daemon("handler", () -> handle("/cart"));
        daemon("connector", accepted::countDown);
        answered.await();
        closing.countDown();
    }
}
