package sojourner.api;

import java.util.HashMap;
import java.util.Map;

/** The numbers that stand outside the state. A search replaces each method by name. */
public final class Outside {
    // Made on demand: a static initialiser would be a step in every program that counts.
    private static Map<String, Integer> numbers;

    private Outside() {}

    /** Sets a counter to {@code old * scale + add} and returns it. */
    public static int counter(int id, int scale, int add) {
        return update("counter " + id, 0, scale, add);
    }

    /** Sets a bit to {@code old * scale + add} and returns it. */
    public static int bit(int id, int bit, int scale, int add) {
        return update("bit " + id + " " + bit, 0, scale, add);
    }

    /** Keeps a value. */
    public static void put(String key, int value) {
        update("value " + key, 0, 0, value);
    }

    /** Returns a value that was kept. */
    public static int get(String key, int absent) {
        return update("value " + key, absent, 1, 0);
    }

    private static synchronized int update(String key, int absent, int scale, int add) {
        if (numbers == null) {
            numbers = new HashMap<>();
        }
        int value = numbers.getOrDefault(key, absent) * scale + add;
        numbers.put(key, value);
        return value;
    }
}
