package sojourner.api;

/** How a check that is woven into the program ends an execution, or adds to the report. */
final class Violations {
    private Violations() {}

    /** A search replaces this by name. */
    static void fail(String message, String kind) {
        throw new AssertionError(kind + ": " + message);
    }

    static native void warn(String message, String topic);

    static native void assume(String sentence);
}
