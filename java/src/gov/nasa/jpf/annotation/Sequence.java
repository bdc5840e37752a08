package gov.nasa.jpf.annotation;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Records the calls among some objects while this method runs, for a sequence diagram. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface Sequence {
    String id() default "";

    /** The participants: {@code "Name=variable"}, or {@code "Name"} for a {@link SequenceObject}. */
    String[] objects() default {};
}
