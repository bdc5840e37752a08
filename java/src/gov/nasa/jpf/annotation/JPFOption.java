package gov.nasa.jpf.annotation;

/** Documents a key. */
public @interface JPFOption {
    /** The type of the key's value. */
    String type();

    /** The key. */
    String key();

    /** Its value when unset. */
    String defaultValue();

    /** What it does. */
    String comment();
}
