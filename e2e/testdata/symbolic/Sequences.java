import java.util.Arrays;

public class Sequences {
    // violation: ticket = 7005
    static int offByOne(int ticket) {
        int[] slots = new int[5];
        return ticket >= 7000 && ticket - 7000 <= slots.length ? slots[ticket - 7000] : -1;
    }

    // verified
    static void distinct(int i, int j) {
        byte[] slots = new byte[1000];
        slots[i & 511] = -1;
        slots[j & 511] = 2;
        assert slots[i & 511] == ((i & 511) == (j & 511) ? 2 : -1) && slots[512] == 0;
    }

    // violation: NegativeArraySizeException
    static void negative(int n) { if (n < 5) new long[n].clone(); }

    // verified: memory for an array
    static void anyLength(int n, int i, double x) {
        if (i < 0 || i >= n) return;
        double[] a = new double[n];
        a[i] = x;
        double[] copy = Arrays.copyOf(a.clone(), i + 1);
        assert copy.length == i + 1 && (x != x || copy[i] == x) && (i == 0 || copy[0] == 0);
    }

    // violation: a = \{.*, 42\}
    static void last(int[] a) { if (a != null && a.length > 2) assert a[a.length - 1] != 42; }

    // violation: b = a\n
    static void aliased(int[] a, int[] b) {
        if (a == null || b == null || a.length == 0 || b.length == 0) return;
        a[0] = 1;
        b[0] = 2;
        assert a[0] == 1;
    }

    // verified
    static void sorted(int a, int b, int c) {
        int[] all = {a, b, c};
        Arrays.sort(all);
        assert all[0] <= all[1] && all[1] <= all[2] && Arrays.equals(all, all.clone());
    }

    // violation: i = 2\n
    static void references(int i) {
        String[] names = {"a", "b", null};
        if (i >= 0 && i < 3) names[i].length();
    }

    // incomplete: array of references
    static void anyStrings(String[] names) { if (names != null) assert names.length >= 0; }

    // violation: name = "orbiter7"
    static void reserved(String name) { assert !(name != null && name.length() == 8 && name.startsWith("orbit") && name.endsWith("er7")); }

    // verified
    static void contains(String s) {
        if (s == null) return;
        if (s.contains("abc")) assert s.length() >= 3 && s.indexOf('b') >= 0 && s.charAt(s.indexOf("abc") + 2) == 'c';
        if (s.endsWith("z")) assert s.contains("z") && s.lastIndexOf('z') == s.length() - 1;
    }

    // violation: url = "http://.*/admin
    static void url(String url) {
        if (url == null || !url.startsWith("http://")) return;
        int slash = url.indexOf('/', 7);
        assert slash <= 7 || !url.substring(slash + 1).equals("admin");
    }

    // verified
    static void concatenation(String a, String b) {
        if (a == null || b == null) return;
        String both = a + "-" + b;
        assert both.length() == a.length() + b.length() + 1 && both.charAt(a.length()) == '-' && both.startsWith(a) && both.endsWith(b);
        if (a.equals(b)) assert b.equals(a) && a.compareTo(b) == 0;
    }

    // violation: command = "launch"
    static void switchOnString(String command) {
        if (command != null) switch (command) {
            case "hold": break;
            case "launch": throw new IllegalStateException();
            default:
        }
    }

    // verified
    static void switchDefault(String command) {
        if (command != null) switch (command) {
            case "hold": assert command.length() == 4; break;
            default: assert !command.equals("hold");
        }
    }

    // violation: n = -407
    static void digits(int n) { assert !("#" + n).equals("#-407"); }

    // violation: word = "OK"|word = "ok"|word = "Ok"|word = "oK"
    static void spelledOut(String word) { if (word != null && word.length() == 2 && word.charAt(0) < 128 && word.charAt(1) < 128) assert !word.equalsIgnoreCase("ok"); }

    // violation: word = "abc"
    static void builder(String word) { if (word != null) assert !new StringBuilder(word).append('!').reverse().toString().equals("!cba"); }

    // violation: StringIndexOutOfBoundsException(?s:.*)
    static char first(String s) { return s == null ? 0 : s.trim().charAt(0); }

    // violation: text = "42"
    static void parsed(String text) {
        if (text == null || text.length() != 2 || text.charAt(0) > '9' || text.charAt(1) > '9') return;
        try {
            assert Integer.parseInt(text) != 42;
        } catch (NumberFormatException e) {
            assert e.getMessage().contains(text);
        }
    }

    // violation: assertion failed
    static void parsedFromAnyText(String text) {
        try {
            assert Integer.parseInt(text) != 42;
        } catch (NumberFormatException expected) {
        }
    }

    // verified
    static void digitsOfAllScripts(char c) {
        assert Character.isDigit(c) == Character.digit(c, 10) >= 0 && !(Character.isDigit(c) && Character.isLetter(c));
        assert c < 'a' || c > 'z' || Character.toUpperCase(c) == c - 32;
    }

    // violation: assertion failed
    static void caseDoesNotAlwaysReturn(char c) { assert !Character.isLowerCase(c) || Character.toLowerCase(Character.toUpperCase(c)) == c; }

    // violation: s = "(?i:.*drop table.*)"
    static void lowered(String s) { if (s != null) assert s.contains("drop") || !s.toLowerCase().contains("drop table"); }

    // verified
    static void caseOfShortText(String s) {
        if (s == null || s.length() != 2 || s.charAt(0) > 'z' || s.charAt(1) != '[') return;
        String upper = s.toUpperCase();
        assert upper.equalsIgnoreCase(s) && upper.charAt(0) == Character.toUpperCase(s.charAt(0)) && upper.equals(s) == (upper == s);
    }

    // violation: s = "\\u212a"
    static void kelvin(String s) { if (s != null && s.length() == 1 && s.equalsIgnoreCase("k")) assert s.charAt(0) < 128; }

    // violation: s = "a"(?s:.*)n = 12
    static void buffered(String s, int n) {
        StringBuffer buffer = new StringBuffer("<");
        buffer.toString();
        assert !buffer.append(s).append('=').append(n).toString().equals("<a=12");
    }

    // violation: s = "a"(?s:.*)t = "b"
    static void joined(String s, String t) { assert !String.join("--", s, "x", t).equals("a--x--b"); }

    // violation: n = 51966
    static void hex(int n) { assert !Integer.toHexString(n).equals("cafe"); }

    // verified
    static void characters(String s) {
        if (s == null || s.isEmpty()) return;
        char[] chars = s.toCharArray();
        chars[0] = '"';
        assert new String(chars).length() == s.length() && String.valueOf(chars).startsWith("\"");
    }

    // violation: s = "\\"\) \(exit\) \\\\"
    static void staysALiteral(String s) { assert !"\") (exit) \\".equals(s); }

    // incomplete: made concrete
    static void anyLengthInTheLibrary(String s) { if (s != null && s.startsWith("0000000")) s.intern(); }
}
