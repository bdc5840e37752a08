package gov.nasa.jpf.tools;

/** The older name of {@link gov.nasa.jpf.aprop.tools.MethodTester}. */
public class MethodTester extends gov.nasa.jpf.aprop.tools.MethodTester {
    /** Takes the arguments of {@link #main}. */
    public MethodTester(String[] args) {
        super(args);
    }
}
