package gov.nasa.jpf.annotation;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks a method of a native peer, which only Java PathFinder's host can load. */
@Retention(RetentionPolicy.RUNTIME)
public @interface MJI {
    /** Whether the method may lack a counterpart in the program. */
    boolean noOrphanWarning() default false;
}
