package gov.nasa.jpf.aprop;

/** A test that a contract names after {@code satisfies}. */
public interface Predicate {
    /** Returns null if the value passes, and otherwise says what is wrong with it. */
    String evaluate(Object value, Object[] args);
}
