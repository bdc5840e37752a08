package sojourner.driver;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A test class with all that it inherits. Lists go from the class itself up to its supertypes. */
final class Shape {
    final Class<?> type;
    final Marks marks;
    final List<Class<?>> hierarchy = new ArrayList<>();
    final List<Routine> routines = new ArrayList<>();
    final List<Field> fields = new ArrayList<>();

    Shape(Class<?> type) {
        this.type = type;
        marks = new Marks(type.getAnnotations());
        climb(type);
        for (Class<?> level : hierarchy) {
            if (level.isInterface()) {
                marks.add(level.getDeclaredAnnotations());
            }
            for (Method method : level.getDeclaredMethods()) {
                if (!method.isSynthetic()) {
                    routines.add(new Routine(method));
                }
            }
            Collections.addAll(fields, level.getDeclaredFields());
        }
    }

    private void climb(Class<?> level) {
        if (level == null || level.getClassLoader() != Shape.class.getClassLoader() || isFramework(level)) {
            return;
        }
        hierarchy.remove(level); // a supertype comes after all of its subtypes
        hierarchy.add(level);
        for (Class<?> implemented : level.getInterfaces()) {
            climb(implemented);
        }
        climb(level.getSuperclass());
    }

    private static boolean isFramework(Class<?> level) {
        return level.getName().startsWith("junit.framework.") || level.getName().equals(JUnit4.TEST_JPF);
    }

    boolean isAbstract() {
        return Modifier.isAbstract(type.getModifiers());
    }

    /** Lists the methods with an annotation, less those that another such method replaces. */
    List<Routine> marked(String annotation) {
        List<Routine> found = new ArrayList<>();
        for (Routine routine : routines) {
            if (routine.marks.has(annotation) && !isReplaced(routine, found)) {
                found.add(routine);
            }
        }
        return found;
    }

    /** Returns whether a method of a subtype, among some that are in this class's order, replaces a method. */
    static boolean isReplaced(Routine routine, List<Routine> among) {
        for (Routine other : among) {
            if (other.method.getDeclaringClass() == routine.method.getDeclaringClass()) {
                return false;
            }
            if (other.replaces(routine)) {
                return true;
            }
        }
        return false;
    }

    /** Sorts lifecycle methods by class, and within a class by the hash of the name, as JUnit does. */
    List<Routine> ordered(List<Routine> hooks, boolean supertypesFirst) {
        if (hooks.size() > 1) {
            hooks.sort((a, b) -> {
                int levels = hierarchy.indexOf(a.method.getDeclaringClass())
                        - hierarchy.indexOf(b.method.getDeclaringClass());
                if (levels != 0) {
                    return supertypesFirst ? -levels : levels;
                }
                return Integer.compare(a.method.getName().hashCode(), b.method.getName().hashCode());
            });
        }
        return hooks;
    }

    List<Field> markedFields(String annotation) {
        List<Field> found = new ArrayList<>();
        for (Field field : fields) {
            if (new Marks(field.getDeclaredAnnotations()).has(annotation)) {
                found.add(field);
            }
        }
        return found;
    }
}
