package sojourner.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Has the {@code sojourner} command try every execution of a JUnit 5 test, in place of one ordinary run.
 * On a method it stands for {@code @Test}. On a class it applies to all its tests, parameterized ones too.
 *
 * <p>The command is found through the JUnit setting {@code sojourner.binary}, the environment variable
 * {@code SOJOURNER_BINARY}, or else {@code PATH}.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
@Test
@ExtendWith(ModelCheckExtension.class)
public @interface ModelCheck {
    /** Such as "30s" or "5m"; "" is no limit. */
    String timeLimit() default "1m";

    /** Such as "2G"; "" is most of the machine's. */
    String memoryLimit() default "";

    /** The threads that search; 0 is one for each core. */
    int workers() default 0;

    /** Makes a data race a failure, even where no assertion notices it. */
    boolean races() default false;

    /** Makes an execution that never ends a failure. */
    boolean livelock() default false;

    /** Further flags of the search, such as {@code "--spurious"} or {@code "--preemptions=2"}. */
    String[] options() default {};

    /** Passes a test whose search found no failure but could not cover every execution. */
    boolean allowIncomplete() default false;
}
