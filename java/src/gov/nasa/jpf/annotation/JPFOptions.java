package gov.nasa.jpf.annotation;

/** Documents several keys. */
public @interface JPFOptions {
    /** The keys. */
    JPFOption[] value();
}
