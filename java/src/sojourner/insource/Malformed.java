package sojourner.insource;

/** A specification or a command line that cannot be run. */
public final class Malformed extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Where in the specification the mistake is, counted from 0. */
    final int offset;
    final String advice;

    /** Takes the whole message. */
    public Malformed(String message) {
        this(0, message, "");
    }

    /** The fault is a phrase that follows "the @Test of METHOD". */
    Malformed(int offset, String fault, String advice) {
        super(fault);
        this.offset = offset;
        this.advice = advice;
    }
}
