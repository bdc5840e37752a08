package sojourner.driver;

/** What the test driver asks of Sojourner and tells it. It is no part of the API for programs. */
public final class Host {
    private Host() {}

    /** Returns the names of the classes in which to look for tests. */
    static native String[] classes();

    /** Lists a test. A reason to skip it, or a feature that it needs and we lack, is otherwise null. */
    static native void announce(
            String root, String type, String method, String name, String skip, String lacking, boolean jupiter, String[] flags);

    /** Stops at the root of every search, and then returns the index of the test to run. */
    static native int select();

    /** Returns which of the test's sets of arguments to run, out of so many. */
    static native int invocation(int count);

    /** Describes the arguments that {@link #invocation} chose. */
    static native void label(String arguments);

    /** Ends a test that has not failed. The reason is null unless the test gave up. */
    static native void finish(String skipReason);

    /** Waits until a timeout has run out on a test that could go on, or until an interrupt. */
    static native boolean outlasts(long nanos);

    /** Gives a throwable the present stack of another thread. */
    static native void blame(Throwable thrown, Thread thread);

    /** Ends the execution as incomplete, for want of a feature. */
    public static native void lack(String feature);

    /** Returns whether this is the part of a {@code TestJPF} test that is outside its search. */
    public static native boolean isOutsideSearch();

    /** Says that what follows is the part of a {@code TestJPF} test that only asks for searches. */
    static native void leaveSearch();

    /** Returns the CLASS#METHOD that the present search runs, or "" for the test method. */
    static native String searchedMethod();

    /** Has a method searched, and returns only if that ends as expected. */
    public static native void expect(String method, String property, String exception, String details, String[] settings);
}
