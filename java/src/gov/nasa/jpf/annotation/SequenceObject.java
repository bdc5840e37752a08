package gov.nasa.jpf.annotation;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Makes what this field holds a participant of a {@link Sequence}. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface SequenceObject {
    /** The sequences; by default, all. */
    String[] id() default {};

    /** The participant's name; by default, the field's. */
    String object() default "";
}
