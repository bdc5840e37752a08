package sojourner.insource;

import java.lang.reflect.Method;

/** What in-source tests ask of Sojourner, which replaces each method by name. The bodies are for other JVMs. */
public final class Checker {
    private Checker() {}

    /** Ends a search as bad input. */
    public static void refuse(String message) {}

    /** Returns "File.java:N" for the start of a method, or "" if that is not known. */
    static String placeOf(Method method) {
        return "";
    }

    /** Makes a failure seem to come from a method. */
    static void blame(Throwable failure, Method method) {}

    /** Begins to look for allocations under {@link Trial#invoke}, and returns whether it can. */
    static boolean watchAllocations() {
        return false;
    }

    /** Ends that, and returns the place of the first allocation, or null. */
    static String firstAllocation() {
        return null;
    }
}
