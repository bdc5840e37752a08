package gov.nasa.jpf.annotation;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Allows state matching to leave out a method's frame. Sojourner matches it all the same. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface FilterFrame {
    /** Whether the locals and operands may be left out. */
    boolean filterData() default true;

    /** Whether the position may be left out. */
    boolean filterPC() default true;

    /** Whether the frames of its callees may be left out. */
    boolean filterSubframes() default true;
}
