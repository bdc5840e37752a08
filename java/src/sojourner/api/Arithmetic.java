package sojourner.api;

/**
 * The tests that are woven in before the program's arithmetic. Each is given the operands, and
 * returns what is wrong with the operation, or null. x - x is 0 just if x is finite.
 */
final class Arithmetic {
    private Arithmetic() {}

    static String add(int a, int b) {
        int sum = a + b;
        return ((a ^ sum) & (b ^ sum)) < 0 ? overflow("int", a, '+', b, sum) : null;
    }

    static String add(long a, long b) {
        long sum = a + b;
        return ((a ^ sum) & (b ^ sum)) < 0 ? overflow("long", a, '+', b, sum) : null;
    }

    static String add(float a, float b) {
        return a + b - (a + b) == 0 ? null : inexact(a, '+', b, a + b);
    }

    static String add(double a, double b) {
        return a + b - (a + b) == 0 ? null : inexact(a, '+', b, a + b);
    }

    static String sub(int a, int b) {
        return ((a ^ b) & (a ^ (a - b))) < 0 ? overflow("int", a, '-', b, a - b) : null;
    }

    static String sub(long a, long b) {
        return ((a ^ b) & (a ^ (a - b))) < 0 ? overflow("long", a, '-', b, a - b) : null;
    }

    static String sub(float a, float b) {
        return a - b - (a - b) == 0 ? null : inexact(a, '-', b, a - b);
    }

    static String sub(double a, double b) {
        return a - b - (a - b) == 0 ? null : inexact(a, '-', b, a - b);
    }

    static String mul(int a, int b) {
        return (long) a * b == a * b ? null : overflow("int", a, '*', b, a * b);
    }

    static String mul(long a, long b) {
        long product = a * b;
        boolean fits = b == 0 || product / b == a && (a != Long.MIN_VALUE || b != -1);
        return fits ? null : overflow("long", a, '*', b, product);
    }

    static String mul(float a, float b) {
        return a * b - a * b == 0 ? null : inexact(a, '*', b, a * b);
    }

    static String mul(double a, double b) {
        return a * b - a * b == 0 ? null : inexact(a, '*', b, a * b);
    }

    static String div(int a, int b) {
        return b == -1 && a == Integer.MIN_VALUE ? overflow("int", a, '/', b, a) : null;
    }

    static String div(long a, long b) {
        return b == -1 && a == Long.MIN_VALUE ? overflow("long", a, '/', b, a) : null;
    }

    static String div(float a, float b) {
        return a / b - a / b == 0 ? null : inexact(a, '/', b, a / b);
    }

    static String div(double a, double b) {
        return a / b - a / b == 0 ? null : inexact(a, '/', b, a / b);
    }

    static String rem(float a, float b) {
        return a - a == 0 && (b < 0 || b > 0) ? null : inexact(a, '%', b, a % b);
    }

    static String rem(double a, double b) {
        return a - a == 0 && (b < 0 || b > 0) ? null : inexact(a, '%', b, a % b);
    }

    static String neg(int a) {
        return sub(0, a);
    }

    static String neg(long a) {
        return sub(0, a);
    }

    // The difference of two numbers is NaN just if one is, or if they are equal infinities.
    static String compare(float a, float b) {
        return a - b == a - b ? null : incomparable(a, b);
    }

    static String compare(double a, double b) {
        return a - b == a - b ? null : incomparable(a, b);
    }

    /** Tests a - b, or a + b, for leaving fewer than so many bits of the larger operand. */
    static String cancels(float a, float b, boolean adds, int leastBits) {
        if (adds == (a < 0 == b < 0)) {
            return null;
        }
        float result = adds ? a + b : a - b;
        int bits = survivors(a, b, result, 24);
        return bits < leastBits ? cancellation(a, adds, b, result, bits) : null;
    }

    static String cancels(double a, double b, boolean adds, int leastBits) {
        if (adds == (a < 0 == b < 0)) {
            return null;
        }
        double result = adds ? a + b : a - b;
        int bits = survivors(a, b, result, 53);
        return bits < leastBits ? cancellation(a, adds, b, result, bits) : null;
    }

    static String narrows(long value, long narrowed, String type) {
        return value == narrowed || isHashing() ? null : join(value, " becomes ", narrowed, " as ", type);
    }

    /** Counts the bits of the larger operand that are left in a result: all, if that is 0 or not finite. */
    private static native int survivors(double a, double b, double result, int precision);

    private static native boolean isHashing();

    private static String overflow(String type, long a, char operator, long b, long wrapped) {
        return isHashing() ? null : join(type, " overflow: ", a, ' ', operator, ' ', b, " wraps to ", wrapped);
    }

    private static String inexact(Object a, char operator, Object b, Object result) {
        return join("inexact result: ", a, operator, b, '=', result);
    }

    private static String incomparable(Object a, Object b) {
        return join("inexact comparison of ", a, " with ", b);
    }

    private static String cancellation(Object a, boolean adds, Object b, Object result, int bits) {
        return join(a, adds ? " + " : " - ", b, " = ", result, " keeps only ", bits, bits == 1 ? " bit" : " bits");
    }

    private static String join(Object... parts) {
        StringBuilder text = new StringBuilder();
        for (Object part : parts) {
            text.append(part);
        }
        return text.toString();
    }
}
