/** Its methods are each on one line, before which their specifications are put. */
public class Echo {
    enum Size { SMALL, LARGE {} }

    static int whole(int x) { return x; }
    static long wide(long x) { return x; }
    static byte tiny(byte x) { return x; }
    static char letter(char x) { return x; }
    static float single(float x) { return x; }
    static double real(double x) { return x; }
    static long bits(double x) { return Double.doubleToRawLongBits(x); }
    static String text(String x) { return x; }
    static short[] shorts(short[] x) { return x.clone(); }
    static double[][] rows(double[][] x) { return x; }
    static Size size(Size x) { return x; }
    static boolean same(Object x, Object y) { return x == y; }
    static int count(Object... x) { return x == null ? -1 : x.length; }
    static Object list() { return java.util.List.of(); }
    void divide(int x) { x /= x; }
}

/** These take names that a test class would use. */
class Test {}

class Field {}

class EchoPathsTest {}
