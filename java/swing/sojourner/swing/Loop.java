package sojourner.swing;

import java.awt.Dialog;
import java.awt.EventQueue;
import java.awt.SecondaryLoop;

/** Holds the caller of a modal dialog until it closes. On the event thread, events go on meanwhile. */
final class Loop implements SecondaryLoop {
    private final Dialog dialog;
    private boolean entered;
    private boolean exited;

    private Loop(Dialog dialog) {
        this.dialog = dialog;
    }

    static SecondaryLoop create(EventQueue queue, Object condition, Object modalFilter) {
        return new Loop(modalFilter == null ? null : Internals.dialogOf(modalFilter));
    }

    @Override
    public boolean enter() {
        synchronized (this) {
            if (entered) {
                return false;
            }
            entered = true;
        }
        if (dialog != null) {
            Windows.shown(dialog);
        }
        boolean pumps = EventThread.isCurrent();
        while (goesOn(!pumps)) {
            if (pumps) {
                EventThread.turn();
            }
        }
        return true;
    }

    private synchronized boolean goesOn(boolean waits) {
        if (waits && !exited) {
            try {
                wait();
            } catch (InterruptedException interruption) {
                exited = true;
            }
        }
        if (exited) {
            entered = exited = false;
            return false;
        }
        return true;
    }

    @Override
    public boolean exit() {
        boolean wasEntered;
        synchronized (this) {
            wasEntered = entered;
            exited = true;
            notifyAll();
        }
        if (!EventThread.isCurrent()) {
            EventThread.post((Runnable) () -> {});
        }
        return wasEntered;
    }
}
