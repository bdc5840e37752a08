package sojourner.driver;

import java.util.concurrent.TimeoutException;

/** Fails a step that can only outlast its timeout. */
final class Watchdog extends Thread {
    private final Thread watched = Thread.currentThread();
    private final long nanos;

    private Watchdog(long nanos) {
        super("test timeout");
        this.nanos = nanos;
        setDaemon(true);
    }

    /** Runs a step under a timeout; 0 is none. */
    static void limit(long nanos, Step step) throws Throwable {
        if (nanos <= 0) {
            step.run();
            return;
        }
        Watchdog watchdog = new Watchdog(nanos);
        watchdog.start();
        try {
            step.run();
        } finally {
            watchdog.interrupt();
        }
    }

    @Override
    public void run() {
        if (Host.outlasts(nanos)) {
            Throwable late = new TimeoutException("the test timed out after " + nanos / 1_000_000 + " ms");
            Host.blame(late, watched);
            Watchdog.<RuntimeException>raise(late);
        }
    }

    @SuppressWarnings("unchecked") // run cannot declare a checked exception
    private static <T extends Throwable> void raise(Throwable thrown) throws T {
        throw (T) thrown;
    }
}
