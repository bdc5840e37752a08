class Records extends Main {
  record Empty() { }
  record All(boolean z, byte b, short s, char c, int i, long l, float f, double d, String text, Object o) { }
  record Real(float f, double d) { }
  record Spies(Spy a, Spy b, long gap, Spy c) { }
  record With$Dollar(char[] letters) { }

  static All all(int differing) {
    int[] v = new int[10];
    if (differing >= 0) v[differing] = -1;
    return new All(v[0] == 0, (byte) v[1], (short) v[2], (char) v[3], v[4], (long) v[5] << 40, v[6], v[7], v[8] == 0 ? "t" : null, v[9]);
  }

  static Spies spies(int middle) { return new Spies(new Spy(1), new Spy(middle), 0, new Spy(3)); }

  static void run() {
    record Local(Object value) { }
    show(new Empty(), new Empty().hashCode(), new Empty().equals(new Empty()), new Empty().equals(null), new Empty().equals(""));
    show(new Empty().toString() == new Empty().toString(), new Local(new Mute()), new Local(null), new With$Dollar(null), new Top$Level(1));
    for (int i = -1; i < 10; i++) show(all(i), all(i).hashCode(), all(i).equals(all(-1)), all(-1).equals(all(i)));
    Real[] reals = {new Real(0, 0), new Real(-0f, 0), new Real(0, -0d), new Real(Float.NaN, Double.NaN)};
    for (Real x : reals) for (Real y : reals) show(x.hashCode(), x.equals(new Real(y.f, y.d)));
    Spies spies = spies(2);
    show(spies);
    show(spies.hashCode());
    show(spies.equals(spies), spies.equals(spies(2)), spies.equals(spies(4)));
  }
}

record Top$Level(int n) { }
