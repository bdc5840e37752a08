package sojourner.api;

import java.util.Objects;

/**
 * The marks that say whether an object is shared. They answer {@code Verify.isShared} and nothing
 * else: the search learns for itself what threads share, so a wrong mark hides no schedule.
 */
public final class Sharing {
    private static Sharing first;

    private final Sharing next;
    private final Object object;
    private boolean shared;
    private boolean frozen;

    private Sharing(Object object) {
        this.object = object;
        shared = hasEscaped(object);
        next = first;
    }

    /** Reads an object's mark, or else tells whether another thread may reach it. */
    public static synchronized boolean isShared(Object object) {
        Sharing mark = find(object);
        return mark == null ? hasEscaped(object) : mark.shared;
    }

    /** Sets an object's mark, unless it is frozen. */
    public static synchronized void mark(Object object, boolean shared) {
        Sharing mark = findOrAdd(object);
        mark.shared = mark.frozen ? mark.shared : shared;
    }

    /** Freezes or thaws an object's mark. */
    public static synchronized void freeze(Object object, boolean frozen) {
        findOrAdd(object).frozen = frozen;
    }

    private static Sharing find(Object object) {
        Objects.requireNonNull(object);
        Sharing mark = first;
        while (mark != null && mark.object != object) {
            mark = mark.next;
        }
        return mark;
    }

    private static Sharing findOrAdd(Object object) {
        Sharing mark = find(object);
        if (mark == null) {
            first = mark = new Sharing(object);
        }
        return mark;
    }

    /** A search replaces this by name. */
    private static boolean hasEscaped(Object object) {
        return false;
    }
}
