package gov.nasa.jpf.annotation;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Only one thread may use each instance of a class, or a field. */
@Retention(RetentionPolicy.RUNTIME)
public @interface NonShared {}
