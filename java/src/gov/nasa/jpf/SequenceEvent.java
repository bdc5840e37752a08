package gov.nasa.jpf;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Draws a note in a {@link Sequence} when this method is called. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface SequenceEvent {
    /** The sequences; by default, all. */
    String[] id() default {};

    /** The note; by default, the method's name. */
    String name() default "";
}
