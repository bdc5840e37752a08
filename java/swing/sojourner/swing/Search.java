package sojourner.swing;

/** What the model asks of the search, and tells it. */
final class Search {
    private Search() {}

    /** Tries each number below the count. */
    static native int choose(int count);

    /** Ends the execution as incomplete. */
    static native void unsupported(String what);

    static native void assume(String sentence);

    /** Treats a throwable as if it had ended the thread. */
    static native void uncaught(Throwable thrown);

    /** Tells the program's objects from the JDK's and ours. */
    static native boolean isProgram(Object object);

    /** The milliseconds until the first long wait of another thread could expire, or 0 if there is none. */
    static native long longWait();

    /** Reports whether all the other threads are daemons. */
    static native boolean isAlone();

    static boolean anyOfProgram(Object[] listeners) {
        for (Object listener : listeners) {
            if (isProgram(listener)) {
                return true;
            }
        }
        return false;
    }
}
