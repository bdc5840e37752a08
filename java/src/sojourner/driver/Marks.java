package sojourner.driver;

import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The annotations on something, with those that composed annotations and containers stand for. */
final class Marks {
    private static final Set<String> CONTAINERS = Set.of(
            "ValueSources", "CsvSources", "EnumSources", "MethodSources", "ArgumentsSources", "Extensions", "Tags");

    private final List<Annotation> annotations = new ArrayList<>();

    Marks(Annotation[] declared) {
        add(declared);
    }

    void add(Annotation[] declared) {
        for (Annotation annotation : declared) {
            Class<? extends Annotation> type = annotation.annotationType();
            String name = type.getName();
            if (name.startsWith("org.junit.")) {
                if (CONTAINERS.contains(name.substring(name.lastIndexOf('.') + 1))) {
                    add((Annotation[]) value(annotation, "value", null));
                } else {
                    annotations.add(annotation);
                }
            } else if (!name.startsWith("java.") && get(name) == null) {
                annotations.add(annotation);
                if (!name.equals(Flags.MODEL_CHECK)) { // its extension only asks for this search
                    add(type.getDeclaredAnnotations());
                }
            }
        }
    }

    List<Annotation> all() {
        return annotations;
    }

    /** Returns the first annotation of a type, or null. */
    Annotation get(String type) {
        for (int i = 0; i < annotations.size(); i++) {
            if (annotations.get(i).annotationType().getName().equals(type)) {
                return annotations.get(i);
            }
        }
        return null;
    }

    boolean has(String type) {
        return !annotations.isEmpty() && get(type) != null;
    }

    /** Returns the reason that a disabling annotation gives, or null if there is none. */
    String reason(String type) {
        return has(type) ? (String) value(get(type), "value", "") : null;
    }

    /** Names the first annotation under a package prefix that is not among the honoured, or returns null. */
    String unknown(String prefix, Set<String> honoured) {
        for (Annotation annotation : annotations) {
            String name = annotation.annotationType().getName();
            if (name.startsWith(prefix) && !honoured.contains(name.substring(prefix.length()))) {
                return "@" + annotation.annotationType().getSimpleName() + classesIn(annotation);
            }
        }
        return null;
    }

    private static String classesIn(Annotation annotation) {
        Object value = value(annotation, "value", null);
        List<String> names = new ArrayList<>();
        for (Object each : value instanceof Object[] ? (Object[]) value : new Object[] {value}) {
            if (each instanceof Class) {
                names.add(((Class<?>) each).getName());
            }
        }
        return names.isEmpty() ? "" : "(" + String.join(", ", names) + ")";
    }

    /** Reads an element of an annotation. The fallback is for versions of JUnit that lack it. */
    static Object value(Annotation annotation, String element, Object fallback) {
        try {
            return Reflect.call(annotation.annotationType().getDeclaredMethod(element), annotation);
        } catch (NoSuchMethodException absent) {
            return fallback;
        } catch (RuntimeException | Error unchecked) {
            throw unchecked;
        } catch (Throwable checked) {
            throw new IllegalStateException(checked);
        }
    }
}
