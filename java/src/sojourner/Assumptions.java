package sojourner;

/** Lets a driver or a stub say what it leaves out, so that a verdict does not claim too much. */
public final class Assumptions {
    private Assumptions() {}

    /**
     * Lists a sentence among the assumptions of the report, once. An ordinary JVM does nothing.
     *
     * @param sentence what is assumed
     */
    public static void add(String sentence) {}
}
