package sojourner.insource;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** Measures allocation on an ordinary JVM. */
final class Meter {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private Meter() {}

    /** Makes a call, and returns the bytes that it allocated beyond those that reflection and measuring take. */
    static long bytesOf(Trial trial, Object[] values) throws ReflectiveOperationException {
        long bytes = measure(trial, values);
        Class<?> type = trial.method.getReturnType();
        String like = !type.isPrimitive() || isCached(trial.result, type) ? "unboxed" : type == long.class || type == double.class ? "wide" : "narrow";
        Trial idle = new Trial(Meter.class.getDeclaredMethod(like), null, null, null, null);
        return bytes - Math.min(measure(idle, null), Math.min(measure(idle, null), measure(idle, null)));
    }

    @SuppressWarnings("deprecation") // threadId is newer than Java 11
    private static long measure(Trial trial, Object[] values) throws IllegalAccessException {
        long thread = Thread.currentThread().getId(), before = THREADS.getThreadAllocatedBytes(thread);
        trial.invoke(values);
        return THREADS.getThreadAllocatedBytes(thread) - before;
    }

    /** Some JVMs make a new box for every result, and others only where valueOf does. */
    private static boolean isCached(Object box, Class<?> type) {
        if (box == null || type == float.class || type == double.class) {
            return box == null;
        } else if (type == boolean.class) {
            return box == Boolean.TRUE || box == Boolean.FALSE;
        } else if (type == char.class) {
            return box == Character.valueOf(box.toString().charAt(0));
        }
        long value = ((Number) box).longValue();
        return box == Long.valueOf(value) || box == Integer.valueOf((int) value) || box == Short.valueOf((short) value) || box == Byte.valueOf((byte) value);
    }

    static void unboxed() {}

    static int narrow() {
        return Integer.MAX_VALUE;
    }

    static long wide() {
        return Long.MAX_VALUE;
    }
}
