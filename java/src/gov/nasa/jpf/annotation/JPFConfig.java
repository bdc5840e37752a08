package gov.nasa.jpf.annotation;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Gives settings to the search of a main class or of a test class. */
@Retention(RetentionPolicy.CLASS)
public @interface JPFConfig {
    /** Each is {@code key=value} or {@code key+=value}. */
    String[] value();
}
