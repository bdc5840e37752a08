package gov.nasa.jpf.jvm;

/**
 * {@link gov.nasa.jpf.vm.Verify} under the name that it had up to Java PathFinder 6.
 * It inherits every method, and adds those that were later renamed.
 */
public class Verify extends gov.nasa.jpf.vm.Verify {
    /** Allows subclasses, which inherit the static methods. */
    protected Verify() {}

    /** Ends the transition, so that the state here is stored and matched. */
    public static void breakTransition() {
        breakTransition(null);
    }

    /** Chooses each distinct value. An empty set gives 0. */
    public static int getIntFromSet(int... values) {
        return getIntFromList(values);
    }

    /** Chooses each distinct value, as {@link Double#equals} tells them apart. */
    public static double getDoubleFromSet(double... values) {
        double[] distinct = new double[values.length];
        int count = 0;
        for (double value : values) {
            int at = 0;
            while (at < count && Double.compare(distinct[at], value) != 0) {
                at++;
            }
            if (at == count) {
                distinct[count++] = value;
            }
        }
        return count == 0 ? 0 : distinct[getInt(0, count - 1)];
    }

    /** Writes the choices so far to the file {@code trace}. */
    public static void storeTrace() {
        storeTrace("trace", "");
    }

    /** Does what {@link #storeTrace()} does, if the condition holds. */
    public static void storeTraceIf(boolean condition) {
        storeTraceIf(condition, "trace", "");
    }

    /** Prints where each live thread stands. */
    public static void dumpState() {
        Thread[] threads = new Thread[Thread.activeCount()];
        for (int i = 0, count = Thread.enumerate(threads); i < count; i++) {
            println("thread " + threads[i].getName());
            for (StackTraceElement frame : threads[i].getStackTrace()) {
                println("\tat " + frame);
            }
        }
    }

    // Sojourner replaces the method below by name. Its body is what an ordinary JVM does.

    /** Chooses each instance of the named class that an object reaches, and then null. */
    public static Object randomReachable(String type, Object root) {
        return null;
    }
}
