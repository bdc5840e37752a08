package sojourner.api;

/** How a check that is woven into the program ends an execution. */
final class Violations {
    private Violations() {}

    /** A search replaces this by name. */
    static void fail(String message, String kind) {
        throw new AssertionError(kind + ": " + message);
    }
}
