package sojourner.driver;

/** A part of a test's run. */
interface Step {
    void run() throws Throwable;
}
