package gov.nasa.jpf.util.test;

import gov.nasa.jpf.JPF;
import gov.nasa.jpf.util.TypeRef;
import gov.nasa.jpf.vm.Verify;
import java.util.Arrays;
import java.util.Objects;
import sojourner.driver.Host;

/**
 * The base of tests that state how a search must end: {@code if (verifyDeadlock()) { body }}.
 *
 * <p>Outside the search, a verify method has the same test method searched on a new instance, fails
 * the test on a wrong verdict, and returns false. Inside the search it returns true.
 */
public abstract class TestJPF {
    private static final String DEADLOCK = "gov.nasa.jpf.vm.NotDeadlockedProperty";
    private static final String UNCAUGHT = "gov.nasa.jpf.vm.NoUncaughtExceptionsProperty";
    private static final String HOW_TO_RUN = "running TestJPF tests other than with sojourner test";

    /** Makes a test. */
    public TestJPF() {}

    /** Returns whether the caller runs inside the search. */
    public static boolean isJPFRun() {
        return Verify.isRunningInJPF() && !Host.isOutsideSearch();
    }

    /** Returns whether the caller runs outside the search, as a JUnit test. */
    public static boolean isJUnitRun() {
        return !isJPFRun();
    }

    /** Returns false: that runner is Java PathFinder's own. */
    public static boolean isRunTestRun() {
        return false;
    }

    /** Lets a test class with a main method compile. Its tests run with {@code sojourner test}. */
    protected static void runTestsOfThisClass(String[] methods) {
        lack(HOW_TO_RUN);
    }

    static void lack(String feature) {
        if (!Verify.isRunningInJPF()) {
            throw new UnsupportedOperationException(HOW_TO_RUN);
        }
        Host.lack(feature);
    }

    private static boolean verify(String property, String exception, String details, String[] settings) {
        if (Verify.isRunningInJPF() && isJPFRun()) {
            return true;
        }
        search(null, property, exception, details, settings);
        return false;
    }

    /** Returns null inside the search. A null method is the test method. */
    private static JPF search(StackTraceElement method, String property, String exception, String details, String[] settings) {
        if (!Verify.isRunningInJPF()) {
            lack(HOW_TO_RUN);
        }
        if (isJPFRun()) {
            return null;
        }
        String entry = method == null ? "" : method.getClassName() + "#" + method.getMethodName();
        Host.expect(entry, property, exception, details == null ? "" : details, settings);
        return new JPF(property);
    }

    /** Expects every execution to pass. */
    protected boolean verifyNoPropertyViolation(String... settings) {
        return verify("", "", "", settings);
    }

    /** Expects a deadlock. */
    protected boolean verifyDeadlock(String... settings) {
        return verify(DEADLOCK, "", "", settings);
    }

    /** Expects an uncaught {@code AssertionError}. */
    protected boolean verifyAssertionError(String... settings) {
        return verifyAssertionErrorDetails("", settings);
    }

    /** Expects an uncaught {@code AssertionError} whose message ends with some text. */
    protected boolean verifyAssertionErrorDetails(String details, String... settings) {
        return verifyUnhandledExceptionDetails("java.lang.AssertionError", details, settings);
    }

    /** Expects an uncaught throwable of exactly the named class. */
    protected boolean verifyUnhandledException(String exception, String... settings) {
        return verifyUnhandledExceptionDetails(exception, "", settings);
    }

    /** Expects an uncaught throwable of exactly the named class, whose message ends with some text. */
    protected boolean verifyUnhandledExceptionDetails(String exception, String details, String... settings) {
        return verify(UNCAUGHT, exception, details, settings);
    }

    /** Expects a violation of the property that one of Java PathFinder's classes stands for. */
    protected boolean verifyPropertyViolation(TypeRef property, String... settings) {
        return verify(property.toString(), "", "", settings);
    }

    /** Expects the search to refuse the program, as it does for a bad generator or a {@code @NoJPFExecution} method. */
    protected boolean verifyJPFException(TypeRef exception, String... settings) {
        return verify("", exception.toString(), "", settings);
    }

    /** Names a public method of this class, to be searched in place of the test method. */
    protected StackTraceElement setTestMethod(String method) {
        return setTestMethod(getClass().getName(), method);
    }

    /** Names a public method of any class, to be searched in place of the test method. */
    protected StackTraceElement setTestMethod(String type, String method) {
        return new StackTraceElement(type, method, null, -1);
    }

    /** Expects every execution to pass. Inside the search it returns null. */
    protected JPF noPropertyViolation(String... settings) {
        return noPropertyViolation((StackTraceElement) null, settings);
    }

    /** Expects the same of another method. */
    protected JPF noPropertyViolation(StackTraceElement method, String... settings) {
        return search(method, "", "", "", settings);
    }

    /** Expects a deadlock. Inside the search it returns null. */
    protected JPF deadlock(String... settings) {
        return deadlock((StackTraceElement) null, settings);
    }

    /** Expects the same of another method. */
    protected JPF deadlock(StackTraceElement method, String... settings) {
        return search(method, DEADLOCK, "", "", settings);
    }

    /** Expects an uncaught {@code AssertionError}. Inside the search it returns null. */
    protected JPF assertionError(String... settings) {
        return assertionError((StackTraceElement) null, settings);
    }

    /** Expects the same of another method. */
    protected JPF assertionError(StackTraceElement method, String... settings) {
        return search(method, UNCAUGHT, "java.lang.AssertionError", "", settings);
    }

    /** Expects such an error, whose message ends with some text. Inside the search it returns null. */
    protected JPF assertionErrorDetails(String details, String... settings) {
        return assertionErrorDetails((StackTraceElement) null, details, settings);
    }

    /** Expects the same of another method. */
    protected JPF assertionErrorDetails(StackTraceElement method, String details, String... settings) {
        return search(method, UNCAUGHT, "java.lang.AssertionError", details, settings);
    }

    /** Expects an uncaught throwable, whose message ends with any text given. Inside the search it returns null. */
    protected JPF unhandledException(String exception, String details, String... settings) {
        return unhandledException((StackTraceElement) null, exception, details, settings);
    }

    /** Expects the same of another method. */
    protected JPF unhandledException(StackTraceElement method, String exception, String details, String... settings) {
        return search(method, UNCAUGHT, exception, details, settings);
    }

    /** Expects a violation of a property. Inside the search it returns null. */
    protected JPF propertyViolation(Class<?> property, String... settings) {
        return propertyViolation((StackTraceElement) null, property, settings);
    }

    /** Expects the same of another method. */
    protected JPF propertyViolation(StackTraceElement method, Class<?> property, String... settings) {
        return search(method, property.getName(), "", "", settings);
    }

    /** Expects the search to refuse the program. Inside the search it returns null. */
    protected JPF jpfException(Class<? extends Throwable> exception, String... settings) {
        return jpfException((StackTraceElement) null, exception, settings);
    }

    /** Expects the same of another method. */
    protected JPF jpfException(StackTraceElement method, Class<? extends Throwable> exception, String... settings) {
        return search(method, "", exception.getName(), "", settings);
    }

    /** Fails the test. */
    public static void fail() {
        throw new AssertionError();
    }

    /** Fails the test with a message. */
    public static void fail(String message) {
        throw new AssertionError(message);
    }

    /** Fails the test with a message, the settings of its search and a cause. */
    public static void fail(String message, String[] settings, String cause) {
        fail(message + (settings == null ? "" : " " + String.join(" ", settings)) + (cause == null ? "" : ": " + cause));
    }

    private static void require(boolean holds, String message, Object expected, Object actual) {
        if (!holds) { // the message comes last, since tests match its end
            fail("expected " + expected + ", but was " + actual + (message == null || message.isEmpty() ? "" : ": " + message));
        }
    }

    /** Fails unless a condition holds. */
    public static void assertTrue(boolean condition) {
        assertTrue("", condition);
    }

    /** Fails with a message unless a condition holds. */
    public static void assertTrue(String message, boolean condition) {
        require(condition, message, "true", "false");
    }

    /** Fails unless a condition is false. */
    public static void assertFalse(boolean condition) {
        assertFalse("", condition);
    }

    /** Fails with a message unless a condition is false. */
    public static void assertFalse(String message, boolean condition) {
        require(!condition, message, "false", "true");
    }

    /** Fails unless a value is null. */
    public static void assertNull(Object value) {
        assertNull("", value);
    }

    /** Fails with a message unless a value is null. */
    public static void assertNull(String message, Object value) {
        require(value == null, message, null, value);
    }

    /** Fails unless a value is an object. */
    public static void assertNotNull(Object value) {
        assertNotNull("", value);
    }

    /** Fails with a message unless a value is an object. */
    public static void assertNotNull(String message, Object value) {
        require(value != null, message, "an object", null);
    }

    /** Fails unless two references are the same. */
    public static void assertSame(Object expected, Object actual) {
        assertSame("", expected, actual);
    }

    /** Fails with a message unless two references are the same. */
    public static void assertSame(String message, Object expected, Object actual) {
        require(expected == actual, message, expected, actual);
    }

    /** Fails unless two objects are equal. */
    public static void assertEquals(Object expected, Object actual) {
        assertEquals("", expected, actual);
    }

    /** Fails with a message unless two objects are equal. */
    public static void assertEquals(String message, Object expected, Object actual) {
        require(Objects.equals(expected, actual), message, expected, actual);
    }

    /** Fails unless two numbers are equal. */
    public static void assertEquals(int expected, int actual) {
        assertEquals("", expected, actual);
    }

    /** Fails with a message unless two numbers are equal. */
    public static void assertEquals(String message, int expected, int actual) {
        if (expected != actual) {
            require(false, message, expected, actual);
        }
    }

    /** Fails unless two numbers are equal. */
    public static void assertEquals(long expected, long actual) {
        assertEquals("", expected, actual);
    }

    /** Fails with a message unless two numbers are equal. */
    public static void assertEquals(String message, long expected, long actual) {
        if (expected != actual) {
            require(false, message, expected, actual);
        }
    }

    /** Fails unless two numbers are equal. */
    public static void assertEquals(float expected, float actual) {
        assertEquals("", expected, actual);
    }

    /** Fails with a message unless two numbers are equal. */
    public static void assertEquals(String message, float expected, float actual) {
        assertEquals(message, expected, actual, 0);
    }

    /** Fails unless two numbers differ by at most delta. */
    public static void assertEquals(float expected, float actual, float delta) {
        assertEquals("", expected, actual, delta);
    }

    /** Fails with a message unless two numbers differ by at most delta. */
    public static void assertEquals(String message, float expected, float actual, float delta) {
        require(Float.compare(expected, actual) == 0 || Math.abs(expected - actual) <= delta, message, expected, actual);
    }

    /** Fails unless two numbers are equal. */
    public static void assertEquals(double expected, double actual) {
        assertEquals("", expected, actual);
    }

    /** Fails with a message unless two numbers are equal. */
    public static void assertEquals(String message, double expected, double actual) {
        assertEquals(message, expected, actual, 0);
    }

    /** Fails unless two numbers differ by at most delta. */
    public static void assertEquals(double expected, double actual, double delta) {
        assertEquals("", expected, actual, delta);
    }

    /** Fails with a message unless two numbers differ by at most delta. */
    public static void assertEquals(String message, double expected, double actual, double delta) {
        require(Double.compare(expected, actual) == 0 || Math.abs(expected - actual) <= delta, message, expected, actual);
    }

    /** Fails unless two arrays hold the same bytes. */
    public static void assertArrayEquals(byte[] expected, byte[] actual) {
        assertArrayEquals("", expected, actual);
    }

    /** Fails with a message unless two arrays hold the same bytes. */
    public static void assertArrayEquals(String message, byte[] expected, byte[] actual) {
        if (!Arrays.equals(expected, actual)) {
            require(false, message, Arrays.toString(expected), Arrays.toString(actual));
        }
    }
}
