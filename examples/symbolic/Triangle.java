/**
 * A test for each way to classify three sides:
 * sojourner check --symbolic 'Triangle.classify(sym#sym#sym)' --junit tests Triangle.java
 */
public class Triangle {
    enum Kind { IMPOSSIBLE, SCALENE, ISOSCELES, EQUILATERAL }

    static Kind classify(int a, int b, int c) {
        if (a <= 0 || b <= 0 || c <= 0) throw new IllegalArgumentException("a side must be positive");
        if ((long) a + b <= c || (long) a + c <= b || (long) b + c <= a) return Kind.IMPOSSIBLE;
        if (a == b && b == c) return Kind.EQUILATERAL;
        if (a == b || b == c || a == c) return Kind.ISOSCELES;
        return Kind.SCALENE;
    }

    public static void main(String[] args) {
        try {
            classify(3, 4, 5);
        } catch (IllegalArgumentException refused) {
            // A refusal is one of the paths, and no failure.
        }
    }
}
