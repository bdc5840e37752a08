class Primitives extends Main {
  static int of(int v) { return switch (v) { case 7 -> 0; case byte b -> 1; case char c -> 2; case short s -> 3; case float f -> 4; case long l -> 5; }; }
  static int of(byte v) { return switch (v) { case 7 -> 0; case char c -> 1; case Byte b -> 2; }; }
  static int of(char v) { return switch (v) { case 7 -> 0; case byte b -> 1; case short s -> 2; case int i -> 3; }; }
  static int of(long v) { return switch (v) { case 7L -> 0; case byte b when b > 0 -> 1; case int i -> 2; case float f -> 3; case double d -> 4; case Number n -> 5; }; }
  static int of(float v) { return switch (v) { case 0f -> 0; case Float.NaN -> 1; case char c -> 2; case int i -> 3; case long l -> 4; case double d -> 5; }; }
  static int of(double v) { return switch (v) { case -0d -> 0; case 7d -> 1; case short s -> 2; case long l -> 3; case float f -> 4; default -> 5; }; }
  static int of(boolean v) { return switch (v) { case true -> 0; case false -> 1; }; }
  static int boxed(Boolean v) { return switch (v) { case false -> 0; case boolean b -> 1; }; }
  static int boxed(Long v) { return switch (v) { case 7L -> 0; case long l when l < 0 -> 1; case float f -> 2; default -> 3; }; }
  static int boxed(Character v) { return switch (v) { case 7 -> 0; case int i when i > 200 -> 1; default -> 2; }; }
  static int any(Object v) { return switch (v) { case byte b -> 0; case int i -> 1; case double d -> 2; case boolean z -> 3; default -> 4; }; }

  static void run() {
    for (long v : new long[] {0, 7, -1, 100, 200, -200, 40000, 1 << 24, (1 << 24) + 1, Integer.MAX_VALUE, (1L << 40) + 1, Long.MAX_VALUE}) {
      show(of((byte) v), of((char) v), of((int) v), of(v), of((float) v), of((double) v), boxed(v), boxed((char) v));
    }
    for (double v : new double[] {-0d, 0.5, 0.1, Double.NaN, Double.POSITIVE_INFINITY}) show(of((float) v), of(v));
    show(of(true), of(false), boxed(true), boxed(false), any((byte) 1), any(1), any(1d), any(true), any(1L), any(""));
  }
}
