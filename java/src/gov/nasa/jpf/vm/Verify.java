package gov.nasa.jpf.vm;

import sojourner.api.Json;
import sojourner.api.ObjectFiles;
import sojourner.api.Outside;
import sojourner.api.Settings;
import sojourner.api.Sharing;

/**
 * Lets a program ask the model checker for choices and steer its search.
 *
 * <p>Under {@code sojourner check} a choice method returns each of its values, in one execution
 * each. On an ordinary JVM it returns the first.
 */
public class Verify {
    /** What {@link #getValue} gives for a key that has no value. */
    public static final int NO_VALUE = -1;

    /** The levels of {@link #log}, the gravest first. */
    public static final int SEVERE = 1, WARNING = 2, INFO = 3, FINE = 4, FINER = 5, FINEST = 6;

    /** The most bits that can be flipped at once: the ways to pick 8 of 64 overflow an int. */
    private static final int MAX_FLIPS = 7;

    /** Allows subclasses, which inherit the static methods. */
    protected Verify() {}

    /** Chooses false, then true, unless the settings reverse that. */
    public static boolean getBoolean() {
        return (choose(2) != 0) != triesTrueFirst();
    }

    /** Chooses both truth values, in the given order. */
    public static boolean getBoolean(boolean falseFirst) {
        return (choose(2) != 0) == falseFirst;
    }

    /** Chooses as {@link #getBoolean()} does. */
    public static boolean randomBool() {
        return getBoolean();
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

    /**
     * Builds an object from JSON, with no constructor run. Each generator that stands for a value,
     * such as {@code IntSet(1, 2)}, is a choice.
     *
     * @throws IllegalArgumentException if the text is malformed or does not fit the class
     */
    public static <T> T createFromJSON(Class<T> type, String json) {
        return type.cast(Json.build(type, json));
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
        return Outside.counter(id, 1, 0);
    }

    /** Adds one to a counter and returns the new value. */
    public static int incrementCounter(int id) {
        return Outside.counter(id, 1, 1);
    }

    /** Sets a counter. */
    public static void setCounter(int id, int value) {
        Outside.counter(id, 0, value);
    }

    /** Sets a counter to 0. */
    public static void resetCounter(int id) {
        Outside.counter(id, 0, 0);
    }

    /** Keeps a number outside the state, as a counter is kept. */
    public static void putValue(String key, int value) {
        Outside.put(key, value);
    }

    /** Returns the number last put under a key, or {@link #NO_VALUE}. */
    public static int getValue(String key) {
        return Outside.get(key, NO_VALUE);
    }

    /** Sets a bit of a set that is kept outside the state. */
    public static void setBitInBitSet(int id, int bit, boolean value) {
        Outside.bit(id, bit, 0, value ? 1 : 0);
    }

    /** Returns a bit of such a set. All start as false. */
    public static boolean getBitInBitSet(int id, int bit) {
        return Outside.bit(id, bit, 1, 0) != 0;
    }

    /** Returns the value of a key of the configuration, or null. */
    public static String getProperty(String key) {
        return Settings.get(key);
    }

    /** Applies each {@code key=value} or {@code key+=value} to the rest of this execution. */
    public static void setProperties(String... settings) {
        for (String setting : settings) {
            Settings.apply(setting);
        }
    }

    /** Tells whether the search explores equal states only once. */
    public static boolean vmIsMatchingStates() {
        return isRunningInJPF() && matchesStates();
    }

    /** Tells whether the search begins by following a stored trace. */
    public static boolean isTraceReplay() {
        return isRunningInJPF() && getProperty("choice.use_trace") != null;
    }

    /** Tells whether the method that asks was called from the named class or a subclass of it. */
    public static boolean isCalledFromClass(String name) {
        StackTraceElement[] stack = new Throwable().getStackTrace();
        try {
            return stack.length > 2 && isA(Class.forName(stack[2].getClassName(), false, Verify.class.getClassLoader()), name);
        } catch (ClassNotFoundException ofAnotherLoader) {
            return stack[2].getClassName().equals(name);
        }
    }

    private static boolean isA(Class<?> type, String name) {
        if (type == null) {
            return false;
        }
        for (Class<?> implemented : type.getInterfaces()) {
            if (isA(implemented, name)) {
                return true;
            }
        }
        return type.getName().equals(name) || isA(type.getSuperclass(), name);
    }

    /** Tells whether another thread may reach an object, unless a mark says otherwise. */
    public static boolean isShared(Object object) {
        return Sharing.isShared(object);
    }

    /** Marks an object for {@link #isShared}, unless its mark is frozen. No schedule is left out for it. */
    public static void setShared(Object object, boolean shared) {
        Sharing.mark(object, shared);
    }

    /** Pins what {@link #isShared} says of an object, or lets it change again. */
    public static void freezeSharedness(Object object, boolean freeze) {
        Sharing.freeze(object, freeze);
    }

    /** Returns the time, which is virtual in a search. */
    public static long currentTimeMillis() {
        return System.currentTimeMillis();
    }

    /** Stands for work that takes time and changes nothing. */
    public static void busyWait(long millis) {}

    /** Serialises an object to a file. In a search the file stays in the model, as any other does. */
    public static void writeObjectToFile(Object object, String file) {
        ObjectFiles.write(object, file);
    }

    /** Reads back a serialised object. */
    public static <T> T readObjectFromFile(Class<T> type, String file) {
        return type.cast(ObjectFiles.read(file));
    }

    /** Writes the choices so far to a file, if the condition holds. */
    public static void storeTraceIf(boolean condition, String file, String comment) {
        if (condition) {
            storeTrace(file, comment);
        }
    }

    /** Writes the choices so far to a file, and ends the search. */
    public static void storeTraceAndTerminate(String file, String comment) {
        storeTrace(file, comment);
        terminateSearch();
    }

    /** Writes the choices so far to a file and ends the search, if the condition holds. */
    public static void storeTraceAndTerminateIf(boolean condition, String file, String comment) {
        if (condition) {
            storeTraceAndTerminate(file, comment);
        }
    }

    /** Shows a label among the steps of a counterexample. */
    public static void atLabel(String label) {
        addComment(label);
    }

    /** Shows a label among the steps of a counterexample. */
    public static void atLabel(int label) {
        addComment(Integer.toString(label));
    }

    /** Shows a label among the steps of a counterexample. */
    public static void instrumentPoint(String label) {
        addComment(label);
    }

    /** Does what {@link #instrumentPoint} does. */
    public static void instrumentPointDeep(String label) {
        addComment(label);
    }

    /** Does what {@link #instrumentPoint} does. */
    public static void instrumentPointDeepRecur(String label, int depth) {
        addComment(label);
    }

    /** Prints {@code [LEVEL] text} if the {@code log.*} keys let that logger print at that level. */
    public static void log(String logger, int level, String text) {
        if (Settings.logs(logger, level)) {
            println("[" + Settings.levelName(level) + "] " + text);
        }
    }

    /** Logs two texts with nothing between them. */
    public static void log(String logger, int level, String text, String more) {
        log(logger, level, text + more);
    }

    /** Logs what {@link String#format} makes. */
    public static void log(String logger, int level, String format, Object... args) {
        if (Settings.logs(logger, level)) {
            log(logger, level, String.format(format, args));
        }
    }

    /** Prints the text after the thread's name. */
    public static void threadPrint(String text) {
        print(Thread.currentThread().getName() + ": " + text);
    }

    /** Prints the text after the thread's name, and ends the line. */
    public static void threadPrintln(String text) {
        println(Thread.currentThread().getName() + ": " + text);
    }

    /** Does what {@link #printPathOutput(String)} does, if the condition holds. */
    public static void printPathOutput(boolean condition, String title) {
        if (condition) {
            printPathOutput(title);
        }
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

    /** Chooses each value of the generator that the key {@code NAME.class} names. */
    public static int getInt(String name) {
        return 0;
    }

    /** Chooses each value of the generator that the key {@code NAME.class} names. */
    public static double getDouble(String name) {
        return 0;
    }

    /** Chooses each object of the generator that the key {@code NAME.class} names. */
    public static Object getObject(String name) {
        return null;
    }

    /** Chooses each live instance of the named class, and then null. */
    public static Object randomObject(String type) {
        return null;
    }

    /** Ends the whole search, whose verdict is then incomplete. An ordinary JVM carries on. */
    public static void terminateSearch() {}

    /** Writes the choices so far to a file, unless that is null. */
    public static void storeTrace(String file, String comment) {}

    /** Shows a text among the steps of a counterexample. */
    public static void addComment(String text) {}

    /** Prints again, under a title, all that this execution has printed. */
    public static void printPathOutput(String title) {}

    /** Gives this state the best rank in a heuristic search, if the condition holds. */
    public static void interesting(boolean condition) {}

    /** Gives this state the worst rank in a heuristic search, if the condition holds. */
    public static void boring(boolean condition) {}

    /** Sets the rank that {@code UserHeuristic} reads. */
    public static void setHeuristicSearchValue(int rank) {}

    /** Returns the rank that {@code UserHeuristic} reads. */
    public static int getHeuristicSearchValue() {
        return 0;
    }

    /** Gives that rank its default value. */
    public static void resetHeuristicSearchValue() {}

    /** Makes a tag the only one of the value of a field. */
    public static void setFieldAttribute(Object object, String field, int tag) {}

    /** Adds a tag to the value of a field. */
    public static void addFieldAttribute(Object object, String field, int tag) {}

    /** Returns the first tag of the value of a field, or 0. */
    public static int getFieldAttribute(Object object, String field) {
        return 0;
    }

    /** Returns the tags of the value of a field, or null. */
    public static int[] getFieldAttributes(Object object, String field) {
        return null;
    }

    /** Makes a tag the only one of the value of a local variable of the caller's. */
    public static void setLocalAttribute(String variable, int tag) {}

    /** Adds a tag to the value of a local variable of the caller's. */
    public static void addLocalAttribute(String variable, int tag) {}

    /** Returns the first tag of the value of a local variable of the caller's, or 0. */
    public static int getLocalAttribute(String variable) {
        return 0;
    }

    /** Returns the tags of the value of a local variable of the caller's, or null. */
    public static int[] getLocalAttributes(String variable) {
        return null;
    }

    /** Makes a tag the only one of the value of an element. */
    public static void setElementAttribute(Object array, int index, int tag) {}

    /** Adds a tag to the value of an element. */
    public static void addElementAttribute(Object array, int index, int tag) {}

    /** Returns the first tag of the value of an element, or 0. */
    public static int getElementAttribute(Object array, int index) {
        return 0;
    }

    /** Returns the tags of the value of an element, or null. */
    public static int[] getElementAttributes(Object array, int index) {
        return null;
    }

    /** Makes a tag the only one of an object. */
    public static void setObjectAttribute(Object object, int tag) {}

    /** Adds a tag to an object. */
    public static void addObjectAttribute(Object object, int tag) {}

    /** Returns the first tag of an object, or 0. */
    public static int getObjectAttribute(Object object) {
        return 0;
    }

    /** Returns the tags of an object, or null. */
    public static int[] getObjectAttributes(Object object) {
        return null;
    }

    private static boolean triesTrueFirst() {
        return false;
    }

    private static boolean matchesStates() {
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
}
