package sojourner.driver;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/** A method of a test class, and its annotations. */
final class Routine {
    final Method method;
    final Marks marks;
    /** The time that JUnit 5 allows the method, or 0. */
    final long timeout;

    Routine(Method method) {
        this.method = method;
        marks = new Marks(method.getDeclaredAnnotations());
        timeout = timeoutOf(marks);
        method.setAccessible(true);
    }

    static long timeoutOf(Marks marks) {
        Annotation limit = marks.get(Jupiter.API + "Timeout");
        if (limit == null) {
            return 0;
        }
        return ((TimeUnit) Marks.value(limit, "unit", null)).toNanos((Long) Marks.value(limit, "value", null));
    }

    boolean isStatic() {
        return Modifier.isStatic(method.getModifiers());
    }

    /** Returns whether this method, of a subtype, overrides or hides another. */
    boolean replaces(Routine other) {
        return method.getName().equals(other.method.getName())
                && method.getDeclaringClass() != other.method.getDeclaringClass()
                && !Modifier.isPrivate(other.method.getModifiers())
                && Arrays.equals(method.getParameterTypes(), other.method.getParameterTypes());
    }

    /** Calls a lifecycle method. Only JUnit 5 has a context from which to fill in parameters. */
    void run(Object target, Context context) throws Throwable {
        if (target == null && !isStatic()) {
            throw new IllegalStateException("the method " + method.getName() + " must be static");
        }
        Object[] arguments = context == null ? Reflect.NOTHING : context.fill(method, Reflect.NOTHING);
        Watchdog.limit(timeout, () -> Reflect.call(method, target, arguments));
    }
}
