package sojourner.insource;

import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Finds the classes and fields that a method's specifications name. It initialises no class. */
public final class Names {
    private static final String[] PACKAGES = {"", "java.lang.", "java.util.", "java.io.", "java.math.", "java.util.concurrent."};
    /** Names that a slip is likely to be for, even in a class that does not mention them. */
    private static final String COMMON = "NoAlloc Integer Long Double Float Math String Object Exception RuntimeException AssertionError "
            + "ArithmeticException ArrayIndexOutOfBoundsException ClassCastException IllegalArgumentException IllegalStateException IOException "
            + "IndexOutOfBoundsException NoSuchElementException NullPointerException NumberFormatException UnsupportedOperationException";

    private final Method method;
    private final Class<?> owner;
    private final Map<String, Class<?>> classes = new HashMap<>();

    Names(Method method) {
        this.method = method;
        owner = method.getDeclaringClass();
    }

    /** Loads the class that a command line names. */
    public static Class<?> testedClass(String name) {
        Class<?> found = load(name, Thread.currentThread().getContextClassLoader());
        if (found == null) {
            String advice = suggest(name, classesBeside(name), "Put its folder or jar on the class path.");
            throw new Malformed("cannot find the class " + name + ".\n" + advice);
        }
        return found;
    }

    /** Returns whether a name fits a pattern in which * is any text. */
    public static boolean matches(String pattern, String name) {
        return name.matches(Pattern.quote(pattern).replaceAll("\\*+", "\\\\E.*\\\\Q"));
    }

    /** Returns a question about the candidate that a name is most likely a slip for, or else some advice. */
    public static String suggest(String name, Collection<String> candidates, String advice) {
        int bound = Math.max(name.length() / 3, 2) + 1;
        for (String candidate : candidates) {
            int distance = Math.abs(name.length() - candidate.length()) < bound ? distance(name, candidate) : bound;
            if (distance < bound && !candidate.equals(name)) {
                advice = "Did you mean " + candidate + "?";
                bound = distance;
            }
        }
        return advice;
    }

    private static int distance(String from, String to) {
        int[] row = new int[to.length() + 1];
        for (int i = 0; i <= from.length(); i++) {
            for (int j = 0, diagonal = 0; j <= to.length(); j++) {
                int above = row[j];
                row[j] = i == 0 || j == 0 ? i + j
                        : Math.min(Math.min(above, row[j - 1]) + 1, diagonal + (from.regionMatches(true, i - 1, to, j - 1, 1) ? 0 : 1));
                diagonal = above;
            }
        }
        return row[to.length()];
    }

    Class<?> type(String name, int offset) {
        Class<?> found = classes.computeIfAbsent(name, this::search);
        if (found == null) {
            List<String> known = new ArrayList<>();
            List<String> binary = mentioned();
            binary.addAll(classesBeside(owner.getName()));
            for (String each : binary) {
                known.add(each.replace('$', '.'));
                known.add(each.replaceAll(".*[.$]", ""));
            }
            known.addAll(List.of(COMMON.split(" ")));
            throw new Malformed(offset, "names an unknown class " + name, suggest(name, known, "Write its name with its package."));
        }
        return found;
    }

    private Class<?> search(String name) {
        List<String> tried = new ArrayList<>();
        for (Class<?> outer = owner; outer != null; outer = outer.getEnclosingClass()) {
            tried.add(outer.getName() + "$" + name.replace('.', '$'));
        }
        tried.add(owner.getName().substring(0, owner.getName().lastIndexOf('.') + 1) + name);
        for (String each : mentioned()) { // imports leave no other trace
            if (each.replace('$', '.').endsWith("." + name.split("\\.", -1)[0])) {
                tried.add(each + name.replaceFirst("[^.]*", ""));
            }
        }
        for (String prefix : PACKAGES) {
            tried.add(prefix + name);
        }
        Class<?> found = null;
        for (int i = 0; found == null && i < tried.size(); i++) {
            found = load(tried.get(i), owner.getClassLoader());
        }
        return found;
    }

    /** A dot may stand before a nested class. */
    private static Class<?> load(String name, ClassLoader loader) {
        for (StringBuilder binary = new StringBuilder(name); ; binary.setCharAt(binary.lastIndexOf("."), '$')) {
            try {
                return Class.forName(binary.toString(), false, loader);
            } catch (ClassNotFoundException | NoClassDefFoundError absent) {
                if (binary.lastIndexOf(".") < 0) {
                    return null;
                }
            }
        }
    }

    /** Finds FIELD or CLASS.FIELD. A constant of the enum that is wanted needs no class. */
    Field field(Term name, Class<?> wanted) {
        int dot = name.text.lastIndexOf('.');
        List<Field> fields = new ArrayList<>();
        if (dot > 0) {
            addFields(type(name.text.substring(0, dot), name.offset), fields);
        } else {
            for (Class<?> outer = owner; outer != null; outer = outer.getEnclosingClass()) {
                addFields(outer, fields);
            }
            addFields(wanted.isEnum() ? wanted : null, fields);
        }
        List<String> known = new ArrayList<>(List.of("true", "false", "null"));
        for (Field field : fields) {
            known.add(name.text.substring(0, dot + 1) + field.getName());
            if (field.getName().equals(name.text.substring(dot + 1))) {
                return field;
            }
        }
        throw new Malformed(name.offset, "names an unknown field " + name.text, suggest(name.text, known, "Name a field, or put a string in single quotes."));
    }

    private static void addFields(Class<?> type, List<Field> fields) {
        if (type != null) {
            for (Field field : type.getDeclaredFields()) {
                if (!type.getModule().isNamed() || Modifier.isPublic(field.getModifiers())) {
                    fields.add(field);
                }
            }
            for (Class<?> implemented : type.getInterfaces()) {
                addFields(implemented, fields);
            }
            addFields(type.getSuperclass(), fields);
        }
    }

    /** Lists the classes in the method's signature and in its class's constant pool. */
    private List<String> mentioned() {
        List<String> names = new ArrayList<>(List.of(method.getReturnType().getName()));
        for (Class<?> parameter : method.getParameterTypes()) {
            names.add(parameter.getName());
        }
        try (InputStream file = owner.getResourceAsStream("/" + owner.getName().replace('.', '/') + ".class")) {
            DataInputStream in = new DataInputStream(file == null ? InputStream.nullInputStream() : file);
            in.readLong();
            String[] texts = new String[in.readUnsignedShort()];
            List<Integer> indexes = new ArrayList<>();
            final int utf8 = 1, wide = 8, type = 7;
            final String sizeByTag = "000448822444400324422";
            for (int i = 1; i < texts.length; i++) {
                int tag = in.readUnsignedByte();
                if (tag == utf8) {
                    texts[i] = in.readUTF();
                } else if (tag == type) {
                    indexes.add(in.readUnsignedShort());
                } else if (in.readNBytes(sizeByTag.charAt(tag) - '0').length == wide) {
                    i++;
                }
            }
            for (int index : indexes) {
                names.add(texts[index].replace('/', '.'));
            }
        } catch (IOException unreadable) {
            // then a class from another package needs its whole name
        }
        return names;
    }

    /** Lists the classes that the class path's folders have in the package of a class. */
    private static List<String> classesBeside(String name) {
        String prefix = name.substring(0, name.lastIndexOf('.') + 1);
        List<String> names = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path", "").split(File.pathSeparator)) {
            String[] files = new File(entry.isEmpty() ? "." : entry, prefix.replace('.', '/')).list();
            for (String file : files == null ? new String[0] : files) {
                if (file.endsWith(".class")) {
                    names.add(prefix + file.substring(0, file.lastIndexOf('.')));
                }
            }
        }
        names.sort(null);
        return names;
    }
}
