package sojourner.swing;

import java.awt.AWTEvent;
import java.awt.Component;
import java.awt.Window;
import java.awt.event.ComponentEvent;
import java.awt.event.InvocationEvent;
import java.util.ArrayList;
import java.util.List;

/** Takes turns, in every order that could occur, among the queued events, the timers and the user. */
final class EventThread extends Thread {
    static final Mailbox MAILBOX = new Mailbox();
    private static final EventThread INSTANCE = new EventThread();

    private User user;

    private EventThread() {
        super("AWT-EventQueue-0");
    }

    static boolean isCurrent() {
        return Thread.currentThread() == INSTANCE;
    }

    /** Queues an AWTEvent, an alarm, or a Runnable that the user must wait for. */
    static void post(Object entry) {
        if (MAILBOX.add(entry)) {
            INSTANCE.start();
        }
    }

    static void postEvent(Object queueOrContext, AWTEvent event) {
        post(event);
    }

    @Override
    public void run() {
        user = User.create();
        while (true) {
            turn();
        }
    }

    /** Does one thing, or waits until there may be one to do. */
    static void turn() {
        Object next = INSTANCE.pick(MAILBOX.look());
        try {
            if (next == null) {
                MAILBOX.rest(Windows.anyInSight());
            } else if (next instanceof User) {
                ((User) next).act();
            } else if (next instanceof Alarm) {
                ((Alarm) next).ring();
            } else if (next instanceof Lull) {
                ((Lull) next).pass();
            } else {
                MAILBOX.remove(next);
                dispatch(next);
            }
        } catch (Throwable thrown) {
            Search.uncaught(thrown);
        }
    }

    private Object pick(Object[] entries) {
        List<Object> options = new ArrayList<>();
        boolean quiet = true;
        boolean userMustWait = false;
        for (Object entry : entries) {
            boolean isAlarm = entry instanceof Alarm;
            if (quiet && (!isAlarm || ((Alarm) entry).isDue(entries))) {
                options.add(entry);
            }
            quiet &= isAlarm;
            // A quick user's input can be queued before a task is, but not before what it reacts to.
            userMustWait |= !isAlarm && !(entry instanceof InvocationEvent);
        }
        boolean attended = !userMustWait && user.hasMore() && Windows.anyInSight();
        if (attended && (quiet || !user.awaitsQuiet())) {
            options.add(user);
        }
        Lull lull = quiet ? Lull.next(entries, attended) : null;
        if (lull != null) {
            options.add(lull);
        }
        return options.isEmpty() ? null : options.get(Search.choose(options.size()));
    }

    private static void dispatch(Object entry) {
        if (entry instanceof Runnable) {
            ((Runnable) entry).run();
        } else if (entry instanceof java.awt.ActiveEvent) {
            ((java.awt.ActiveEvent) entry).dispatch();
        } else if (((AWTEvent) entry).getSource() instanceof Component) {
            AWTEvent event = (AWTEvent) entry;
            Component source = (Component) event.getSource();
            boolean diedWithWindow = event.getClass() == ComponentEvent.class && source instanceof Window && !source.isDisplayable();
            if (!diedWithWindow) {
                source.dispatchEvent(event);
            }
        }
    }

    /** Stands for Component.dispatchEventImpl, without the focus manager, input methods and peers. */
    static void deliver(Component component, AWTEvent event) {
        if (event instanceof java.awt.event.KeyEvent) {
            Search.unsupported("a KeyEvent that is dispatched to a component");
        } else if (Internals.wants(component, event)) {
            Internals.process(component, event);
        }
    }
}
