package gov.nasa.jpf.annotation;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** A field, or each field of a class, is set only in construction. A method changes neither its receiver nor its class. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Const {
    /** Has no effect: the methods that a method calls always count. */
    boolean deep() default true;
}
