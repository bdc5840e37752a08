package gov.nasa.jpf.vm;

/**
 * Lets a program ask the model checker for choices and steer its search.
 *
 * <p>Under {@code sojourner check} a choice method returns each of its values, in one execution
 * each. On an ordinary JVM it returns the first.
 */
public class Verify {
    /** The most bits that can be flipped at once: the ways to pick 8 of 64 overflow an int. */
    private static final int MAX_FLIPS = 7;

    // Used only on an ordinary JVM, and made on demand: a static initialiser here would be
    // a step in every program that makes a choice.
    private static java.util.Map<Integer, Integer> counters;

    /** Allows subclasses, which inherit the static methods. */
    protected Verify() {}

    /** Chooses false, then true. */
    public static boolean getBoolean() {
        return choose(2) != 0;
    }

    /** Chooses both truth values, in the given order. */
    public static boolean getBoolean(boolean falseFirst) {
        return (choose(2) != 0) == falseFirst;
    }

    /** Chooses false, then true. */
    public static boolean randomBool() {
        return choose(2) != 0;
    }

    /** Chooses each value between the bounds, both included. They may come in either order. */
    public static int getInt(int min, int max) {
        return min <= max ? chooseBetween(min, max) : chooseBetween(max, min);
    }

    /** Chooses each value from 0 to {@code max}, which is included. */
    public static int random(int max) {
        return max >= 0 ? chooseBetween(0, max) : chooseBetween(max, 0);
    }

    /** Chooses each distinct value. An empty list gives 0. */
    public static int getIntFromList(int... values) {
        int[] distinct = new int[values.length];
        int count = 0;
        for (int value : values) {
            int at = 0;
            while (at < count && distinct[at] != value) {
                at++;
            }
            if (at == count) {
                distinct[count++] = value;
            }
        }
        return count == 0 ? 0 : distinct[choose(count)];
    }

    /** Chooses each value in turn. An empty list gives 0. */
    public static long getLongFromList(long... values) {
        return values.length == 0 ? 0 : values[choose(values.length)];
    }

    /** Chooses each value in turn. An empty list gives 0. */
    public static float getFloatFromList(float... values) {
        return values.length == 0 ? 0 : values[choose(values.length)];
    }

    /** Chooses each value in turn. An empty list gives 0. */
    public static double getDoubleFromList(double... values) {
        return values.length == 0 ? 0 : values[choose(values.length)];
    }

    /**
     * Chooses each way to invert exactly {@code flips} of the value's lowest {@code width} bits,
     * low bits first.
     *
     * @throws IllegalArgumentException unless 0 &le; flips &le; min(7, width) and width &le; 64
     */
    public static long getBitFlip(long value, int flips, int width) {
        if (flips < 0 || flips > MAX_FLIPS || flips > width || width > Long.SIZE) {
            throw new IllegalArgumentException("cannot flip " + flips + " of " + width + " bits");
        }
        // The choice is the rank of the mask among those with that many bits set.
        long rank = choose((int) combinations(width, flips));
        for (int bit = width - 1; flips > 0; bit--) {
            long masksBelow = combinations(bit, flips);
            if (rank >= masksBelow) {
                rank -= masksBelow;
                value ^= 1L << bit;
                flips--;
            }
        }
        return value;
    }

    /** Chooses each way to invert exactly {@code flips} bits. */
    public static long getBitFlip(long value, int flips) {
        return getBitFlip(value, flips, Long.SIZE);
    }

    /** Chooses each way to invert exactly {@code flips} bits. */
    public static int getBitFlip(int value, int flips) {
        return (int) getBitFlip(value, flips, Integer.SIZE);
    }

    /** Chooses each way to invert exactly {@code flips} bits. */
    public static short getBitFlip(short value, int flips) {
        return (short) getBitFlip(value, flips, Short.SIZE);
    }

    /** Chooses each way to invert exactly {@code flips} bits. */
    public static char getBitFlip(char value, int flips) {
        return (char) getBitFlip(value, flips, Character.SIZE);
    }

    /** Chooses each way to invert exactly {@code flips} bits. */
    public static byte getBitFlip(byte value, int flips) {
        return (byte) getBitFlip(value, flips, Byte.SIZE);
    }

    /** Chooses each way to invert exactly {@code flips} bits of the IEEE 754 form. */
    public static float getBitFlip(float value, int flips) {
        return Float.intBitsToFloat(getBitFlip(Float.floatToRawIntBits(value), flips));
    }

    /** Chooses each way to invert exactly {@code flips} bits of the IEEE 754 form. */
    public static double getBitFlip(double value, int flips) {
        return Double.longBitsToDouble(getBitFlip(Double.doubleToRawLongBits(value), flips));
    }

    /** Inverts the only bit that a boolean has. */
    public static boolean getBitFlip(boolean value) {
        return !value;
    }

    /** Ends the transition, so that the state here is stored and matched. */
    public static void breakTransition(String reason) {
        pause();
    }

    /** Ends the transition, then chooses as {@link #getInt} does. */
    public static int breakTransition(String reason, int min, int max) {
        pause();
        return getInt(min, max);
    }

    /** Drops this execution, silently, if the condition holds. An ordinary JVM carries on. */
    public static void ignoreIf(boolean condition) {
        if (condition) {
            prune();
        }
    }

    /** Keeps other threads from running until the matching {@link #endAtomic}. Sections nest. */
    public static void beginAtomic() {
        atomic(true);
    }

    /** Ends the section that the last {@link #beginAtomic} began. */
    public static void endAtomic() {
        atomic(false);
    }

    /** Throws an {@code AssertionError} unless the condition holds, with or without -ea. */
    public static void assertTrue(boolean condition) {
        if (!condition) {
            throw new AssertionError("assertTrue failed");
        }
    }

    /** Prints the text and throws an {@code AssertionError}, unless the condition holds. */
    public static void assertTrue(String text, boolean condition) {
        if (!condition) {
            println(text);
            throw new AssertionError("assertTrue failed");
        }
    }

    /** Returns a counter. Counters start at 0, and backtracking does not undo them. */
    public static int getCounter(int id) {
        return counter(id, 1, 0);
    }

    /** Adds one to a counter and returns the new value. */
    public static int incrementCounter(int id) {
        return counter(id, 1, 1);
    }

    /** Sets a counter. */
    public static void setCounter(int id, int value) {
        counter(id, 0, value);
    }

    /** Sets a counter to 0. */
    public static void resetCounter(int id) {
        counter(id, 0, 0);
    }

    /** Prints the text on standard output. */
    public static void print(String text) {
        System.out.print(text);
    }

    /** Prints the texts with nothing between them. */
    public static void print(String... texts) {
        print(String.join("", texts));
    }

    /** Prints {@code label : value}. */
    public static void print(String label, int value) {
        print(label + " : " + value);
    }

    /** Prints {@code label : value}. */
    public static void print(String label, boolean value) {
        print(label + " : " + value);
    }

    /** Ends the line. */
    public static void println() {
        System.out.println();
    }

    /** Prints the text and ends the line. */
    public static void println(String text) {
        System.out.println(text);
    }

    private static long combinations(int of, int picked) {
        long ways = 1;
        for (int i = 0; i < picked; i++) {
            ways = ways * (of - i) / (i + 1);
        }
        return ways;
    }

    // Sojourner replaces the methods below by name. Their bodies are what an ordinary JVM does.

    /** Tells whether the model checker is running this program. */
    public static boolean isRunningInJPF() {
        return false;
    }

    /** Chooses each value from 0 to {@code count - 1}; count is at least 1. */
    private static int choose(int count) {
        return 0;
    }

    /** Chooses each value from min to max, both included; min is at most max. */
    private static int chooseBetween(int min, int max) {
        return min;
    }

    /** Drops this execution. */
    private static void prune() {}

    /** Enters or leaves an atomic section. */
    private static void atomic(boolean begin) {}

    /** Ends the transition. */
    private static void pause() {}

    /** Sets a counter to {@code old * scale + add} and returns it. */
    private static int counter(int id, int scale, int add) {
        synchronized (Verify.class) {
            if (counters == null) {
                counters = new java.util.HashMap<>();
            }
            int value = counters.getOrDefault(id, 0) * scale + add;
            counters.put(id, value);
            return value;
        }
    }
}
