import java.lang.reflect.Method;
import java.util.*;

/**
 * Prints rows of StrictMath's results, as bits: the function, its arguments, its result.
 * The argument is the number of rows for each function: "java Table.java 400 > table.txt".
 */
public class Table {
  static final Random random = new Random(1);
  static final double[] SPECIAL = {0, -0.0, 1, -1, 1 / 0.0, -1 / 0.0, Double.NaN, Double.MIN_VALUE, Double.MAX_VALUE};
  /** Where the algorithms change course, and the double closest to a multiple of pi/2. */
  static final double[] EDGES = {
    0x1p-57, 0x1p-55, 0x1p-54, 0x1p-29, 0x1p-28, 0x1p-27, 0.25, 1 - Math.sqrt(0.5), 0.3, Math.log(2) / 2, Math.sqrt(2) - 1,
    7 / 16.0, 0.5, 0.6744, 11 / 16.0, Math.sqrt(0.5), 0.78125, Math.PI / 4, 0.975, 1, 1.5 * Math.log(2), 19 / 16.0, 1.38,
    Math.sqrt(2), 1.42, 2, 0.75 * Math.PI, 39 / 16.0, 3, 22, 56 * Math.log(2), 709.782712893384, 710.4758600739439,
    0x1p19 * Math.PI, 0x1p53, 0x1p60, 0x1p66, Double.MIN_NORMAL, 6381956970095103.0 * 0x1p797,
  };

  static double near(double x) {
    return Double.longBitsToDouble(Double.doubleToLongBits(x) + (random.nextLong() >> 28 + random.nextInt(36)));
  }

  static double any() {
    double sign = random.nextBoolean() ? 1 : -1;
    switch (random.nextInt(7)) {
      case 0: return Double.longBitsToDouble(random.nextLong());
      case 1: return sign * random.nextDouble();
      case 2: return sign * random.nextDouble() * 50;
      case 3: return sign * Math.scalb(random.nextDouble(), random.nextInt(80) - 40);
      case 4: return sign * near((1 + random.nextInt(1 << random.nextInt(30))) * (Math.PI / 2));
      default: return sign * near(EDGES[random.nextInt(EDGES.length)]);
    }
  }

  static void row(Method f, Object... args) throws Exception {
    StringBuilder row = new StringBuilder(f.getName());
    for (Object x : args) row.append(' ').append(Long.toHexString(Double.doubleToLongBits((Double) x)));
    System.out.println(row + " " + Long.toHexString(Double.doubleToLongBits((Double) f.invoke(null, args))));
  }

  public static void main(String[] args) throws Exception {
    int rows = Integer.parseInt(args[0]);
    for (String name : "sin cos tan asin acos atan log log10 log1p expm1 sinh cosh tanh".split(" ")) {
      Method f = StrictMath.class.getMethod(name, double.class);
      for (double x : SPECIAL) row(f, x);
      for (double x : EDGES) row(f, x);
      for (int i = 0; i < rows; i++) row(f, any());
    }
    for (String name : "atan2 IEEEremainder".split(" ")) {
      Method f = StrictMath.class.getMethod(name, double.class, double.class);
      for (double x : SPECIAL) for (double y : SPECIAL) row(f, x, y);
      for (int i = 0; i < rows; i++) row(f, any(), any());
    }
  }
}
