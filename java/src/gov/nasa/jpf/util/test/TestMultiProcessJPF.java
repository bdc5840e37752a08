package gov.nasa.jpf.util.test;

import gov.nasa.jpf.util.TypeRef;

/** Lets tests of several processes compile. Sojourner checks one process, so each method makes its test incomplete. */
public abstract class TestMultiProcessJPF extends TestJPF {
    /** Makes a test. */
    public TestMultiProcessJPF() {}

    private static boolean refuse() {
        lack("a TestMultiProcessJPF search of several processes");
        return false;
    }

    /** Would tell the processes apart. */
    protected int getProcessId() {
        refuse();
        return 0;
    }

    /** Would do as {@link #verifyNoPropertyViolation} does. */
    protected boolean mpVerifyNoPropertyViolation(int processes, String... settings) {
        return refuse();
    }

    /** Would do as {@link #verifyDeadlock} does. */
    protected boolean mpVerifyDeadlock(int processes, String... settings) {
        return refuse();
    }

    /** Would do as {@link #verifyAssertionError} does. */
    protected boolean mpVerifyAssertionError(int processes, String... settings) {
        return refuse();
    }

    /** Would do as {@link #verifyAssertionErrorDetails} does. */
    protected boolean mpVerifyAssertionErrorDetails(int processes, String details, String... settings) {
        return refuse();
    }

    /** Would do as {@link #verifyUnhandledException} does. */
    protected boolean mpVerifyUnhandledException(int processes, String exception, String... settings) {
        return refuse();
    }

    /** Would do as {@link #verifyUnhandledExceptionDetails} does. */
    protected boolean mpVerifyUnhandledExceptionDetails(int processes, String exception, String details, String... settings) {
        return refuse();
    }

    /** Would do as {@link #verifyPropertyViolation} does. */
    protected boolean mpVerifyPropertyViolation(int processes, TypeRef property, String... settings) {
        return refuse();
    }

    /** Would do as {@link #verifyJPFException} does. */
    protected boolean mpVerifyJPFException(int processes, TypeRef exception, String... settings) {
        return refuse();
    }
}
