class Concats extends Main {
  static void run() {
    byte b = -7; short s = -999; char c = '\u20ac'; int i = 12; long l = Long.MIN_VALUE; float f = 0.1f; double d = -0.0; boolean z = true;
    String none = null, empty = "", word = "word"; Object nothing = null; char[] letters = {'x'}; Integer boxed = 3;
    show("" + b, "" + s, "" + c, "" + i, "" + l, "" + f, "" + d, "" + z, "" + none, "" + nothing, "" + new Mute());
    show(word + b + s + c + i + l + f + d + z + boxed + none + nothing + new Mute(), none + none, ("" + letters).startsWith("[C@"));
    show("\1" + word + "\2\0" + l + "\0" + d + "\u00e9" + c + "\ud83d" + word + "|");
    show(word + empty == word, empty + word == word, "" + word == word, empty + empty == "", "" + none == "null", "" + z == "true");
    show(new Spy(1) + "" + new Spy(2), new Spy(3) + "a" + f + new Spy(4) + l + new Spy(5));
    show(attempt(() -> word + new Object() { @Override public String toString() { throw new IllegalStateException(); } }));
  }
}
