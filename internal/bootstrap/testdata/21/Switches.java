import java.util.*;

class Switches extends Main {
  sealed interface Coin permits Side, Edge { }
  enum Side implements Coin { HEADS { }, TAILS }
  enum Edge implements Coin { HEADS, RIM }
  record Pair(Object left, Object right) { }

  static int byType(Object o) {
    return switch (o) {
      case null -> 0;
      case String s when s.isEmpty() -> 1;
      case String s when s.length() == 1 -> 2;
      case CharSequence s -> 3;
      case int[] a -> 4;
      case Object[] a -> 5;
      case Pair(String l, Integer r) -> 6;
      case Pair(String l, Object r) -> 7;
      case Side.HEADS -> 8;
      case Edge.HEADS -> 9;
      case Coin c -> 10;
      case Object other when other.equals(1) -> 11;
      default -> 12;
    };
  }

  static int bySide(Side side) {
    return switch (side) { case HEADS -> 0; case Side s when s.ordinal() > 5 -> 1; case Side s -> 2; };
  }

  static int byText(String text) {
    return switch (text) { case "a", "b" -> 0; case String s when s.isEmpty() -> 1; case null, default -> 2; };
  }

  static int byNumber(Integer n) { return switch (n) { case -1, 70000 -> 0; case Integer i when i > 5 -> 1; default -> 2; }; }
  static int byLetter(Character c) { return switch (c) { case 'a' -> 0; case Character other -> 1; }; }
  static int byByte(Byte b) { return switch (b) { case -1 -> 0; case Byte other -> 1; }; }

  static void run() {
    for (Object o : Arrays.asList(null, "", "a", "ab", new StringBuilder(), new int[0], new String[0], new Pair("", 1), new Pair("", ""),
        new Pair(1, 1), Side.HEADS, Side.TAILS, Edge.HEADS, Edge.RIM, 1, 2)) show(byType(o));
    show(bySide(Side.HEADS), bySide(Side.TAILS), attempt(() -> bySide(null)));
    show(byText(new String("a")), byText("b"), byText(""), byText("c"), byText(null));
    show(byNumber(-1), byNumber(70000), byNumber(6), byNumber(0), byLetter('a'), byLetter('b'), byByte((byte) -1), byByte((byte) 1));
  }
}
