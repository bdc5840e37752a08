package sojourner.swing;

import java.awt.event.ActionEvent;
import java.awt.event.ActionListener;
import javax.swing.Timer;

/** The next firing of a Swing timer. One under a second may ring at any moment, and a longer one after lulls. */
final class Alarm {
    private static final int LONG_DELAY = 1000;

    private final Timer timer;
    private final int delay;
    /** Set for SwingWorker's timer, which only hands results over. */
    private final boolean isDelivery;
    /** The milliseconds of lull that must pass first. */
    long remaining;

    private Alarm(Timer timer, int delay) {
        this.timer = timer;
        this.delay = delay;
        ActionListener[] listeners = timer.getActionListeners();
        isDelivery = listeners.length == 1 && listeners[0].getClass().getName().startsWith("javax.swing.SwingWorker");
        remaining = delay < LONG_DELAY ? 0 : delay;
    }

    static void start(Timer timer) {
        synchronized (Internals.lockOf(timer)) {
            if (Internals.alarm(timer) == null) {
                replace(timer, new Alarm(timer, timer.getInitialDelay()));
            }
        }
    }

    static void stop(Timer timer) {
        synchronized (Internals.lockOf(timer)) {
            replace(timer, null);
        }
    }

    static boolean isRunning(Timer timer) {
        synchronized (Internals.lockOf(timer)) {
            return Internals.alarm(timer) != null;
        }
    }

    private static void replace(Timer timer, Alarm next) {
        Object old = Internals.alarm(timer);
        Internals.setAlarm(timer, next);
        if (old != null) {
            EventThread.MAILBOX.remove(old);
        }
        if (next != null) {
            EventThread.post(next);
        }
    }

    /** An alarm cannot overtake one that was set earlier for no longer. */
    boolean isDue(Object[] entries) {
        for (int i = 0; entries[i] != this; i++) {
            if (entries[i] instanceof Alarm && ((Alarm) entries[i]).delay <= delay) {
                return false;
            }
        }
        return remaining == 0;
    }

    boolean precedesLulls() {
        return isDelivery || delay >= LONG_DELAY && remaining == 0;
    }

    void ring() {
        synchronized (Internals.lockOf(timer)) {
            if (Internals.alarm(timer) != this) {
                return;
            }
            replace(timer, timer.isRepeats() ? new Alarm(timer, timer.getDelay()) : null);
        }
        Internals.fire(timer, new ActionEvent(timer, 0, timer.getActionCommand(), 0, 0));
    }
}
