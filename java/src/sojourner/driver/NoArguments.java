package sojourner.driver;

/** Skips a parameterized test that has no arguments to run with. */
final class NoArguments extends RuntimeException {
    private static final long serialVersionUID = 1L;

    NoArguments() {
        super("it has no sets of arguments");
    }
}
