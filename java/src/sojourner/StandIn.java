package sojourner;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a class on the {@code --model} path whose public static methods run in place of another
 * class's methods, native or not. Each has the name, parameters and result of the method that it
 * stands in for, and before those parameters the receiver, if there is one.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface StandIn {
    /**
     * Names the class whose methods are replaced.
     *
     * @return a binary name, such as {@code shop.Outer$Inner}
     */
    String value();
}
