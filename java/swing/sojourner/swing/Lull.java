package sojourner.swing;

/** A time in which the user does nothing, until a long timer or another thread's long wait is over. */
final class Lull {
    private final Object[] entries;
    private final long millis;

    private Lull(Object[] entries, long millis) {
        this.entries = entries;
        this.millis = millis;
    }

    /** Returns null if a lull would change nothing. The entries must all be alarms. */
    static Lull next(Object[] entries, boolean attended) {
        long shortest = Long.MAX_VALUE;
        for (Object entry : entries) {
            Alarm alarm = (Alarm) entry;
            if (alarm.precedesLulls()) {
                return null;
            } else if (alarm.remaining > 0) {
                shortest = Math.min(shortest, alarm.remaining);
            }
        }
        // With no window and no other thread, the JVM ends within a second.
        boolean timed = shortest != Long.MAX_VALUE && (Windows.anyDisplayable() || !Search.isAlone());
        long other = timed || attended ? Search.longWait() : 0;
        if (other > 0) {
            return new Lull(entries, Math.min(shortest, other));
        }
        return timed ? new Lull(entries, shortest) : null;
    }

    void pass() {
        if (!EventThread.MAILBOX.await(millis)) {
            for (Object entry : entries) {
                Alarm alarm = (Alarm) entry;
                alarm.remaining = Math.max(alarm.remaining - millis, 0);
            }
        }
    }
}
