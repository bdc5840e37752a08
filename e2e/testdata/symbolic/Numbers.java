import gov.nasa.jpf.symbc.Debug;
import gov.nasa.jpf.symbc.Preconditions;
import gov.nasa.jpf.vm.Verify;
import java.util.*;
import java.util.concurrent.atomic.*;

public class Numbers {
    // violation: x = -2147483648
    static void magnitude(int x) { assert Math.abs(x) >= 0; }

    // verified
    static void smallTypes(byte b, char c, short s) { assert b + 128 >= 0 && c >= 0 && s <= Short.MAX_VALUE && (byte) (b + 256) == b; }

    // violation: c = '\\u20ac'
    static void euro(char c) { assert c != 0x20ac; }

    // violation: ArithmeticException(?s:.*)
    static long share(long crew) { return 1000 % (crew - (1L << 40)); }

    // violation: code = 1003
    static void table(int code) {
        switch (code) {
            case 1000: case 1001: break;
            case 1003: throw new IllegalStateException();
            case 1004: assert code == 1004; break;
            default: assert code < 1000 || code > 1004 || code == 1002;
        }
    }

    // violation: x = NaN
    static void unordered(float x) { assert x < 0 || x >= 0; }

    // violation: x = -0\.0
    static void negativeZero(double x) { assert x != 0 || 1 / x > 0; }

    // verified
    static void saturates(double x) { if (x > 1e10) assert (int) x == Integer.MAX_VALUE; }

    // verified
    static void rounding(double x) { if (x == x) assert Math.floor(x) <= x && Math.abs(x) >= 0; }

    // violation: x = 1\.5
    static void bits(float x) { assert Float.floatToIntBits(x) != 0x3fc00000; }

    // incomplete: made concrete(?s:.*)Numbers.java:\d+
    static void nativeCall(int n) { if (n > 0) Verify.getInt(n, n); }

    // verified
    static void fewValues(int n) { if (n > 0 && n < 6) assert Verify.getInt(0, n) <= n; }

    // violation: x = 77
    static void boxes(int x) {
        Integer a = x, b = x;
        assert a != b || x != 77;
    }

    // verified
    static void largeBoxes(int x) {
        Integer a = x, b = x;
        assert a.equals(b) && (a == b) == (x >= -128 && x <= 127);
    }

    // verified
    static void collections(int a, int b, int c) {
        List<Integer> list = new ArrayList<>(List.of(a, b, c));
        Collections.sort(list);
        assert list.get(0) <= list.get(1) && list.get(1) <= list.get(2) && new TreeSet<>(list).first() == (int) list.get(0);
    }

    // violation: key = 4711
    static void hashing(int key) {
        Map<Integer, String> map = new HashMap<>();
        map.put(4711, "taken");
        assert map.get(key) == null;
    }

    // verified
    static void printing(int x, double y) { System.out.println("x = " + x + ", y = " + y); System.out.println(x); System.err.print(y); }

    // verified
    static void atomics(int x) throws InterruptedException {
        AtomicInteger sum = new AtomicInteger(x);
        Thread other = new Thread(() -> sum.addAndGet(x));
        other.start();
        sum.updateAndGet(v -> v + 1);
        other.join();
        assert sum.get() == 2 * x + 1;
    }

    static int stock;

    // violation: crates = 8191(?s:.*)Thread-0
    static void schedule(int crates) throws InterruptedException {
        Thread truck = new Thread(() -> {
            if (crates + 1 == 1 << 13) stock += crates;
            else synchronized (Numbers.class) { stock += crates; }
        });
        truck.start();
        synchronized (Numbers.class) { stock++; }
        truck.join();
        assert stock == crates + 1;
    }

    // violation: deadlock(?s:.*)n = 123456
    static void deadlock(int n) throws InterruptedException {
        Object a = new Object(), b = new Object();
        new Thread(() -> { synchronized (n == 123456 ? b : a) { synchronized (n == 123456 ? a : b) {} } }).start();
        synchronized (a) { synchronized (b) {} }
    }

    // violation: = 90210
    static void inputOfAThread() throws InterruptedException {
        Thread other = new Thread(() -> stock = Debug.makeSymbolicInteger("zip"));
        other.start();
        assert Debug.makeSymbolicInteger("zip") != 5 || stock != 90210;
    }

    // verified: @Preconditions
    @Preconditions("low >= 0 && high >= low && high < 1000000 || high == -1")
    static void middle(int low, int high) { if (high >= 0) assert (low + high) / 2 >= low; }

    // verified
    static int recursion(int n) {
        if (n < 0 || n > 5) return 0;
        int sum = n == 0 ? 0 : n + recursion(n - 1);
        assert 2 * sum == n * (n + 1);
        return sum;
    }

    // verified: No execution ever ends
    static void endless(int x) {
        for (boolean on = false; ; on = !on) if (x > 5 && Verify.getBoolean()) assert x > 4;
    }
}
