package gov.nasa.jpf.abstraction;

/**
 * Marks what a search is to forget and what it is to track instead. The arguments are read from the
 * bytecode. On any other JVM a call does nothing.
 */
public final class Abstract {
    private Abstract() {}

    /** Forgets the values of a local variable, a static field, or a field in every instance. */
    public static void remove(int variable) {}

    /** Forgets the values of a local variable, a static field, or a field in every instance. */
    public static void remove(long variable) {}

    /** As {@code remove}, but tracks whether the variable is negative, zero or positive. */
    public static void signs(int variable) {}

    /** As {@code remove}, but tracks whether the variable is negative, zero or positive. */
    public static void signs(long variable) {}

    /** Tracks whether a condition on variables holds. */
    public static void addBoolean(String name, boolean condition) {}
}
