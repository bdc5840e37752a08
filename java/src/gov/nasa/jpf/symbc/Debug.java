package gov.nasa.jpf.symbc;

import gov.nasa.jpf.vm.Verify;
import sojourner.api.Symbols;

/** Symbolic PathFinder's way to make and to look at symbolic values. */
public final class Debug {
    private Debug() {}

    /** Any int. */
    public static int makeSymbolicInteger(String name) {
        return Symbols.anyInt(name);
    }

    /** Any long. */
    public static long makeSymbolicLong(String name) {
        return Symbols.anyLong(name);
    }

    /** Any short. */
    public static short makeSymbolicShort(String name) {
        return Symbols.anyShort(name);
    }

    /** Any byte. */
    public static byte makeSymbolicByte(String name) {
        return Symbols.anyByte(name);
    }

    /** Any char. */
    public static char makeSymbolicChar(String name) {
        return Symbols.anyChar(name);
    }

    /** Any boolean. */
    public static boolean makeSymbolicBoolean(String name) {
        return Symbols.anyBoolean(name);
    }

    /** Any double. */
    public static double makeSymbolicReal(String name) {
        return Symbols.anyDouble(name);
    }

    /** Any string, but not null. */
    public static String makeSymbolicString(String name) {
        return Symbols.anyString(name);
    }

    /** Any string of a length. */
    public static String makeSymbolicString(String name, int size) {
        String any = Symbols.anyString(name);
        assume(any.length() == size);
        return any;
    }

    /** Null, or any object of the example's class. */
    public static Object makeSymbolicRef(String name, Object example) {
        return Symbols.anyObject(name, example);
    }

    /** Does nothing: a null input needs no marking. */
    public static void makeSymbolicNull(String name) {}

    /** Gives each field of an object any value. */
    public static void makeFieldsSymbolic(String name, Object object) {
        Symbols.anyFields(name, object);
    }

    /** Any int, the given one among them. */
    public static int addSymbolicInt(int value, String name) {
        return Symbols.anyInt(name);
    }

    /** Any byte, the given one among them. */
    public static byte addSymbolicByte(byte value, String name) {
        return Symbols.anyByte(name);
    }

    /** Any char, the given one among them. */
    public static char addSymbolicChar(char value, String name) {
        return Symbols.anyChar(name);
    }

    /** Any double, the given one among them. */
    public static double addSymbolicDouble(double value, String name) {
        return Symbols.anyDouble(name);
    }

    /** Any boolean, the given one among them. */
    public static boolean addSymbolicBoolean(boolean value, String name) {
        return Symbols.anyBoolean(name);
    }

    /** Drops the execution unless a condition holds. */
    public static void assume(boolean condition) {
        Verify.ignoreIf(!condition);
    }

    /** Whether a value depends on an input. */
    public static boolean isSymbolicInteger(int value) {
        return Symbols.isSymbolic(value);
    }

    /** Whether a value depends on an input. */
    public static boolean isSymbolicLong(long value) {
        return Symbols.isSymbolic(value);
    }

    /** Whether a value depends on an input. */
    public static boolean isSymbolicShort(short value) {
        return Symbols.isSymbolic(value);
    }

    /** Whether a value depends on an input. */
    public static boolean isSymbolicByte(byte value) {
        return Symbols.isSymbolic(value);
    }

    /** Whether a value depends on an input. */
    public static boolean isSymbolicChar(char value) {
        return Symbols.isSymbolic(value);
    }

    /** A value in terms of the inputs. */
    public static String getSymbolicIntegerValue(int value) {
        return Symbols.describe(value);
    }

    /** A value in terms of the inputs. */
    public static String getSymbolicLongValue(long value) {
        return Symbols.describe(value);
    }

    /** A value in terms of the inputs. */
    public static String getSymbolicShortValue(short value) {
        return Symbols.describe(value);
    }

    /** A value in terms of the inputs. */
    public static String getSymbolicByteValue(byte value) {
        return Symbols.describe(value);
    }

    /** A value in terms of the inputs. */
    public static String getSymbolicCharValue(char value) {
        return Symbols.describe(value);
    }

    /** A value in terms of the inputs. */
    public static String getSymbolicRealValue(double value) {
        return Symbols.describe(value);
    }

    /** A value in terms of the inputs. */
    public static String getSymbolicStringValue(String value) {
        return Symbols.describe(value);
    }

    /** The value that it has on this path. */
    public static String getSymbolicBooleanValue(boolean value) {
        return String.valueOf(value);
    }

    /** Prints a message and the path's condition. */
    public static void printPC(String message) {
        System.out.println(message + Symbols.condition(false));
    }

    /** As {@link #printPC}: the choices of references are part of the condition. */
    public static void printHeapPC(String message) {
        printPC(message);
    }

    /** Prints a message and the class of an object. */
    public static void printSymbolicRef(Object object, String message) {
        System.out.println(message + (object == null ? "null" : object.getClass().getName()));
    }

    /** The path's condition, with a solution in brackets. */
    public static String getSolvedPC() {
        return Symbols.condition(true);
    }

    /** The path's condition, in Java's notation. */
    public static String getPC_prefix_notation() {
        return Symbols.condition(false);
    }

    /** The path's condition, in Java's notation. */
    public static String PC4Z3() {
        return Symbols.condition(false);
    }

    /** Never matches, since the search matches states exactly by itself. */
    public static boolean matchAbstractState(Object root) {
        return false;
    }
}
