package gov.nasa.jpf.annotation;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Says that no access to a field is a reason to switch threads. */
@Retention(RetentionPolicy.RUNTIME)
public @interface NeverBreak {}
