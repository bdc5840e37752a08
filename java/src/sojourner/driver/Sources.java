package sojourner.driver;

import java.lang.annotation.Annotation;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.BaseStream;

/** The sets of arguments of a parameterized test. */
final class Sources {
    private static final String PROVIDER = "org.junit.jupiter.params.provider.";
    private static final String[] VALUE_KINDS = {
        "shorts", "bytes", "ints", "longs", "floats", "doubles", "chars", "booleans", "strings", "classes"};

    private final Class<?> type;
    private final Method method;
    private final List<Annotation> sources = new ArrayList<>();
    /** The rows of each source, or null where getting them runs the program's code or may fail. */
    private final List<List<Object[]>> constants = new ArrayList<>();

    Sources(Class<?> type, Routine routine) {
        this.type = type;
        method = routine.method;
        for (Annotation source : routine.marks.all()) {
            String name = source.annotationType().getName();
            if (name.startsWith(PROVIDER)) {
                sources.add(source);
                constants.add(name.equals(PROVIDER + "ValueSource") ? values(source)
                        : name.equals(PROVIDER + "CsvSource") ? new Csv(source).rows() : null);
            }
        }
    }

    /** Returns the index of the row that this search is about. */
    static int choose(List<Object[]> rows) {
        int index = Host.invocation(rows.size());
        StringBuilder label = new StringBuilder();
        for (Object argument : rows.get(index)) {
            label.append(label.length() == 0 ? "" : ", ").append(show(argument));
        }
        Host.label(label.toString());
        return index;
    }

    /** Shows a value without running the program's own toString. */
    private static String show(Object value) {
        if (value instanceof Enum) {
            return ((Enum<?>) value).name();
        }
        if (value instanceof String) {
            return "\"" + value + "\"";
        }
        boolean plain = value == null || value instanceof Boolean || value instanceof Character
                || value instanceof Class || value instanceof Number && value.getClass().getClassLoader() == null;
        return plain ? String.valueOf(value) : value.getClass().getSimpleName();
    }

    /** Lists the rows. The target is the test's instance, if one serves the whole class. */
    List<Object[]> rows(Object target) throws Throwable {
        List<Object[]> rows = new ArrayList<>();
        for (int i = 0; i < sources.size(); i++) {
            rows.addAll(constants.get(i) != null ? constants.get(i) : compute(sources.get(i), target));
        }
        if (rows.isEmpty()) {
            throw new IllegalStateException("the parameterized test " + method.getName() + " has no sets of arguments");
        }
        return rows;
    }

    private List<Object[]> compute(Annotation source, Object target) throws Throwable {
        switch (source.annotationType().getName().substring(PROVIDER.length())) {
            case "NullSource":
                return singles(new Object[] {null});
            case "EmptySource":
                return singles(new Object[] {empty()});
            case "NullAndEmptySource":
                return singles(new Object[] {null, empty()});
            case "EnumSource":
                return constantsOf(source);
            default:
                return fromFactories((String[]) Marks.value(source, "value", null), target);
        }
    }

    private static List<Object[]> values(Annotation source) {
        List<Object[]> rows = new ArrayList<>();
        for (String kind : VALUE_KINDS) {
            rows.addAll(singles(Marks.value(source, kind, Reflect.NOTHING)));
        }
        return rows;
    }

    private static List<Object[]> singles(Object array) {
        List<Object[]> rows = new ArrayList<>();
        for (int i = 0; i < Array.getLength(array); i++) {
            rows.add(new Object[] {Array.get(array, i)});
        }
        return rows;
    }

    private Class<?> firstParameter() {
        if (method.getParameterCount() == 0) {
            throw new IllegalStateException("the parameterized test " + method.getName() + " has no parameter");
        }
        return method.getParameterTypes()[0];
    }

    private Object empty() {
        Class<?> wanted = firstParameter();
        if (wanted.isArray()) {
            return Array.newInstance(wanted.getComponentType(), 0);
        }
        Object empty = wanted == String.class ? ""
                : wanted == List.class || wanted == Collection.class ? Collections.emptyList()
                : wanted == Set.class ? Collections.emptySet()
                : wanted == Map.class ? Collections.emptyMap() : null;
        if (empty == null) {
            Host.lack("@EmptySource for " + wanted.getName());
        }
        return empty;
    }

    private List<Object[]> constantsOf(Annotation source) {
        Class<?> named = (Class<?>) Marks.value(source, "value", null);
        Class<?> enumeration = named.getName().equals(PROVIDER + "NullEnum") ? firstParameter() : named;
        if (!Marks.value(source, "from", "").equals("") || !Marks.value(source, "to", "").equals("")) {
            Host.lack("@EnumSource with a range");
        }
        List<String> names = Arrays.asList((String[]) Marks.value(source, "names", null));
        String mode = Marks.value(source, "mode", "INCLUDE").toString();
        for (int i = 0; i < names.size() && !mode.startsWith("MATCH"); i++) {
            Conversions.constant(enumeration, names.get(i));
        }
        List<Object[]> rows = new ArrayList<>();
        for (Object constant : enumeration.getEnumConstants()) {
            if (names.isEmpty() || selects(mode, names, ((Enum<?>) constant).name())) {
                rows.add(new Object[] {constant});
            }
        }
        return rows;
    }

    private static boolean selects(String mode, List<String> names, String name) {
        if (!mode.startsWith("MATCH")) {
            return names.contains(name) == mode.equals("INCLUDE");
        }
        int matches = 0;
        for (String pattern : names) {
            matches += name.matches(pattern) ? 1 : 0;
        }
        return mode.equals("MATCH_ALL") ? matches == names.size() : matches > 0 == mode.equals("MATCH_ANY");
    }

    private List<Object[]> fromFactories(String[] names, Object target) throws Throwable {
        List<Object[]> rows = new ArrayList<>();
        for (String name : names.length == 0 ? new String[] {""} : names) {
            Routine factory = factory(name.isEmpty() ? method.getName() : name);
            if (!factory.isStatic() && target == null) {
                throw new IllegalStateException("the method " + factory.method.getName() + " must be static");
            }
            rows.addAll(rowsOf(Reflect.call(factory.method, target)));
        }
        return rows;
    }

    private Routine factory(String reference) throws ClassNotFoundException {
        int hash = reference.indexOf('#');
        String name = reference.substring(hash + 1).replace("()", "");
        boolean takesParameters = name.contains("(");
        for (Routine candidate : new Shape(hash < 0 ? type : Reflect.load(reference.substring(0, hash))).routines) {
            if (candidate.method.getName().equals(name) && candidate.method.getReturnType() != void.class) {
                if (candidate.method.getParameterCount() == 0) {
                    return candidate;
                }
                takesParameters = true;
            }
        }
        if (takesParameters) {
            Host.lack("a @MethodSource method that takes parameters");
        }
        throw new IllegalStateException("@MethodSource names " + reference + ", and there is no such method");
    }

    /** Turns what a factory method returned into rows. */
    static List<Object[]> rowsOf(Object made) throws Throwable {
        List<Object[]> rows = new ArrayList<>();
        if (made != null && made.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(made); i++) {
                rows.add(rowOf(Array.get(made, i)));
            }
        } else if (made instanceof BaseStream) {
            try (BaseStream<?, ?> stream = (BaseStream<?, ?>) made) {
                return rowsOf(stream.iterator());
            }
        } else if (made instanceof Iterable) {
            return rowsOf(((Iterable<?>) made).iterator());
        } else if (made instanceof Iterator) {
            for (Iterator<?> each = (Iterator<?>) made; each.hasNext(); ) {
                rows.add(rowOf(each.next()));
            }
        } else {
            throw new IllegalStateException("a source of arguments must return a stream, an iterable or an array");
        }
        return rows;
    }

    private static Object[] rowOf(Object element) throws Throwable {
        if (element != null && Reflect.isA(element.getClass(), PROVIDER + "Arguments")) {
            element = Reflect.call(PROVIDER + "Arguments", "get", element);
        }
        Object[] given = element instanceof Object[] ? (Object[]) element : new Object[] {element};
        Object[] row = Arrays.copyOf(given, given.length, Object[].class);
        for (int i = 0; i < row.length; i++) {
            if (row[i] != null && Reflect.isA(row[i].getClass(), Jupiter.API + "Named")) {
                row[i] = Reflect.call(Jupiter.API + "Named", "getPayload", row[i]);
            }
        }
        return row;
    }
}
