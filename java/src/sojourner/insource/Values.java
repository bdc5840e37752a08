package sojourner.insource;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** Shows and compares what methods return. */
final class Values {
    private Values() {}

    static String show(Object value) {
        if (value instanceof String) {
            return '"' + ((String) value).replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
        } else if (value == null || !value.getClass().isArray()) {
            return String.valueOf(value);
        }
        StringJoiner all = new StringJoiner(",", "{", "}");
        for (Object element : elements(value)) {
            all.add(element == value ? "..." : show(element));
        }
        return all.toString();
    }

    /** Numbers are the same whatever their types, and so are arrays and lists. A set has no order. */
    static boolean same(Object actual, Object expected) {
        if (actual == null || expected == null) {
            return actual == expected;
        } else if (actual instanceof Number && expected instanceof Number) {
            Integer order = order(actual, expected);
            return order == null ? Double.isNaN(((Number) actual).doubleValue()) && Double.isNaN(((Number) expected).doubleValue()) : order == 0;
        }
        List<Object> found = elements(actual), wanted = elements(expected);
        if (found == null || wanted == null) {
            return actual.equals(expected);
        }
        for (Object element : wanted) {
            int at = 0;
            while (at < found.size() && !same(found.get(at), element)) {
                at = actual instanceof Set ? at + 1 : found.size();
            }
            if (at == found.size()) {
                return false;
            }
            found.remove(at);
        }
        return found.isEmpty();
    }

    /** Returns the sign of a comparison, or null if the two have no order, as with NaN. */
    @SuppressWarnings("unchecked")
    static Integer order(Object left, Object right) {
        if (left instanceof Number && right instanceof Number) {
            BigDecimal first = decimal((Number) left), second = decimal((Number) right);
            if (first != null && second != null) {
                return first.compareTo(second);
            }
            double x = first != null ? 0 : ((Number) left).doubleValue(), y = second != null ? 0 : ((Number) right).doubleValue();
            return Double.isNaN(x) || Double.isNaN(y) ? null : Double.compare(x, y);
        }
        try {
            return left instanceof Comparable && right != null ? ((Comparable<Object>) left).compareTo(right) : null;
        } catch (ClassCastException unlike) {
            return null;
        }
    }

    /** Adds in decimal, so that the ends of 0.3 +- 0.1 are the doubles that are written 0.2 and 0.4. */
    static Number shifted(Number centre, int sign, Number distance) {
        BigDecimal from = decimal(centre), by = decimal(distance);
        if (from == null || by == null) {
            return centre.doubleValue() + sign * distance.doubleValue();
        }
        return sign < 0 ? from.subtract(by) : from.add(by);
    }

    /** Returns a number as it prints, or null if it is not finite. */
    private static BigDecimal decimal(Number number) {
        try {
            return new BigDecimal(number.toString());
        } catch (NumberFormatException other) {
            return Double.isFinite(number.doubleValue()) ? BigDecimal.valueOf(number.doubleValue()) : null;
        }
    }

    private static List<Object> elements(Object value) {
        if (value instanceof Collection) {
            return new ArrayList<>((Collection<?>) value);
        } else if (!value.getClass().isArray()) {
            return null;
        }
        List<Object> all = new ArrayList<>();
        for (int i = 0; i < Array.getLength(value); i++) {
            all.add(Array.get(value, i));
        }
        return all;
    }
}
