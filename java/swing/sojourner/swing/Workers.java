package sojourner.swing;

import javax.swing.SwingWorker;

/** Gives each SwingWorker a thread of its own, which costs far fewer states than a pool does. */
final class Workers {
    private static final int POOL_SIZE = 10;

    private static int started;
    private static int running;

    private Workers() {}

    static void execute(SwingWorker<?, ?> worker) {
        Thread thread = new Thread(() -> {
            worker.run();
            leave();
        }, "SwingWorker-pool-1-thread-".concat(Integer.toString(join())));
        thread.setDaemon(true);
        thread.start();
    }

    private static synchronized int join() {
        if (++running > POOL_SIZE) {
            Search.unsupported("more than ten SwingWorkers at once");
        }
        started = started % POOL_SIZE + 1;
        return started;
    }

    private static synchronized void leave() {
        running--;
    }
}
