package gov.nasa.jpf.annotation;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** A field, a parameter or a method's result is never null. */
@Retention(RetentionPolicy.RUNTIME)
public @interface NonNull {}
