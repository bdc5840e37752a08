package sojourner.swing;

/** The events and alarms that await the event thread, oldest first. Each native is one step. */
final class Mailbox {
    private Object[] entries = {};
    /** Whether the entries have changed since the last look. */
    private boolean stirred;
    private boolean used;

    /** Returns true the first time. */
    native boolean add(Object entry);

    native void remove(Object entry);

    native Object[] look();

    /** Waits for a change, and returns false if the time passes first. */
    native boolean await(long millis);

    /** Waits for a change, and is no deadlock. If attended, a user could still come and wake the other threads. */
    native void rest(boolean attended);
}
