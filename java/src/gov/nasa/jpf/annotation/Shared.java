package gov.nasa.jpf.annotation;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Only the threads with these names may use the instances of a class, a field or a method. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Shared {
    /** The names of the threads. */
    String[] value();
}
