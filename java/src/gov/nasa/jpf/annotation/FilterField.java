package gov.nasa.jpf.annotation;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Leaves a primitive field out of state matching. Backtracking still restores it. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface FilterField {
    /** A key that must be true for the field to be left out, or "" for always. */
    String condition() default "";

    /** Whether the key must be false instead. */
    boolean invert() default false;
}
