package sojourner.api;

import java.lang.reflect.Array;
import java.util.Collection;
import java.util.Map;
import java.util.regex.PatternSyntaxException;

/** What compiled contracts call. */
final class Contracts {
    private Contracts() {}

    /** Tells whether a contract has called the method that asks. */
    static native boolean isNested();

    /** Tells that, or whether the thread is constructing the object; for null, initialising a class. */
    static native boolean isUnfinished(Object object);

    private static native void refuse(String complaint);

    /** Compares strings and boxes by value, and all else by identity. */
    static boolean same(Object a, Object b) {
        if (isBoxedNumber(a) && isBoxedNumber(b)) {
            Number x = (Number) a;
            Number y = (Number) b;
            return isReal(a) || isReal(b) ? x.doubleValue() == y.doubleValue() : x.longValue() == y.longValue();
        }
        return a == b || isPlain(a) && a.equals(b);
    }

    /** Gives 0 for what is empty, and -1 for what is neither empty nor not. */
    static int size(Object value) {
        if (value instanceof CharSequence) {
            return ((CharSequence) value).length();
        } else if (value instanceof Collection) {
            return ((Collection<?>) value).isEmpty() ? 0 : 1;
        } else if (value instanceof Map) {
            return ((Map<?, ?>) value).isEmpty() ? 0 : 1;
        }
        return value != null && value.getClass().isArray() ? Array.getLength(value) : -1;
    }

    static boolean matches(String text, String pattern, String complaint) {
        try {
            return text.matches(pattern);
        } catch (PatternSyntaxException e) {
            refuse(complaint.concat("\nJava says: ").concat(e.getDescription()).concat("."));
            throw e;
        }
    }

    static String threw(Object exception) {
        return "threw ".concat(exception.getClass().getName());
    }

    static String show(String values, String name, Object value) {
        return values.concat(values.isEmpty() ? "" : ",").concat(name).concat("=").concat(describe(value));
    }

    static String message(String head, String values) {
        return head.concat(", values={").concat(values).concat("}");
    }

    /** Runs none of the program's code, which could show a later state than the one that was tested. */
    private static String describe(Object value) {
        if (value == null || isPlain(value) || isBoxedNumber(value)) {
            return String.valueOf(value);
        } else if (value instanceof Enum) {
            return ((Enum<?>) value).name();
        }
        String type = value.getClass().getTypeName();
        return value.getClass().isArray() ? type.replaceFirst("\\[", "[".concat(String.valueOf(size(value)))) : type;
    }

    private static boolean isPlain(Object value) {
        return value instanceof String || value instanceof Boolean || value instanceof Character;
    }

    private static boolean isReal(Object value) {
        return value instanceof Double || value instanceof Float;
    }

    private static boolean isBoxedNumber(Object value) {
        return value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte || isReal(value);
    }
}
