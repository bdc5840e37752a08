package sojourner.api;

/** Symbolic inputs. A search replaces each method by name; on any other JVM they give plain values. */
public final class Symbols {
    private Symbols() {}

    /** Any value. An empty name stands for the line that asks. */
    public static boolean anyBoolean(String name) {
        return false;
    }

    /** As {@link #anyBoolean}. */
    public static byte anyByte(String name) {
        return 0;
    }

    /** As {@link #anyBoolean}. */
    public static char anyChar(String name) {
        return 0;
    }

    /** As {@link #anyBoolean}. */
    public static short anyShort(String name) {
        return 0;
    }

    /** As {@link #anyBoolean}. */
    public static int anyInt(String name) {
        return 0;
    }

    /** As {@link #anyBoolean}. */
    public static long anyLong(String name) {
        return 0;
    }

    /** As {@link #anyBoolean}. */
    public static float anyFloat(String name) {
        return 0;
    }

    /** As {@link #anyBoolean}. */
    public static double anyDouble(String name) {
        return 0;
    }

    /** Any string, but not null. */
    public static String anyString(String name) {
        return "";
    }

    /** Null, or any object of the example's class. */
    public static Object anyObject(String name, Object example) {
        return example;
    }

    /** Gives each field of an object any value. */
    public static void anyFields(String name, Object object) {}

    /** Does so for the fields that a class, by its internal name, marks as symbolic. */
    public static void markedFields(Object object, String owner) {}

    /** Whether a value depends on an input. */
    public static boolean isSymbolic(long value) {
        return false;
    }

    /** A value in terms of the inputs. */
    public static String describe(long value) {
        return String.valueOf(value);
    }

    /** A value in terms of the inputs. */
    public static String describe(double value) {
        return String.valueOf(value);
    }

    /** A value in terms of the inputs. */
    public static String describe(String value) {
        return value;
    }

    /** The path's condition, with a solution in brackets if that is wanted. */
    public static String condition(boolean solved) {
        return "constraint # = 0";
    }
}
