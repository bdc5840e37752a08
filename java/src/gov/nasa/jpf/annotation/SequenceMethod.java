package gov.nasa.jpf.annotation;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Draws the calls of this method on a participant of a {@link Sequence}. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface SequenceMethod {
    /** The sequences; by default, all. */
    String[] id() default {};

    /** The label of the reply. */
    String result() default "";
}
