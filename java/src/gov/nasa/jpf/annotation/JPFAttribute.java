package gov.nasa.jpf.annotation;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Names classes of Java PathFinder's host to attach to a declaration. Sojourner has no such host. */
@Retention(RetentionPolicy.RUNTIME)
public @interface JPFAttribute {
    /** The names of the classes. */
    String[] value();
}
