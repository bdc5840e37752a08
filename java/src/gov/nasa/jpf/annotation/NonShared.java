package gov.nasa.jpf.annotation;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Tells {@code NonSharedChecker} that only one thread may use each instance of a class. */
@Retention(RetentionPolicy.RUNTIME)
public @interface NonShared {}
