package sojourner.driver;

import java.lang.annotation.Annotation;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A JUnit 5 test class, inside those that enclose it if it is nested. */
final class Jupiter {
    static final String API = "org.junit.jupiter.api.";
    static final String PARAMETERIZED = "org.junit.jupiter.params.ParameterizedTest";
    private static final String PREFIX = "org.junit.jupiter.";
    private static final String[] KINDS = {
        API + "Test", Flags.MODEL_CHECK, PARAMETERIZED, API + "RepeatedTest", API + "TestFactory", API + "TestTemplate"};
    private static final Set<String> HONOURED = Set.of(
            "api.Test", "api.RepeatedTest", "api.Nested", "api.Disabled", "api.Timeout", "api.TestInstance",
            "api.BeforeAll", "api.AfterAll", "api.BeforeEach", "api.AfterEach", "api.DisplayName", "api.Tag", "api.Order",
            "api.DisplayNameGeneration", "api.IndicativeSentencesGeneration", "api.parallel.Execution",
            "api.parallel.Isolated", "api.parallel.ResourceLock", "api.parallel.ResourceLocks",
            "params.ParameterizedTest", "params.provider.ValueSource", "params.provider.CsvSource",
            "params.provider.EnumSource", "params.provider.MethodSource", "params.provider.NullSource",
            "params.provider.EmptySource", "params.provider.NullAndEmptySource");

    final Shape shape;
    final Jupiter outer;
    /** Set if one instance serves the whole class, its {@code @BeforeAll} methods included. */
    final boolean perClass;
    final List<Routine> beforeAll;
    final List<Routine> afterAll;
    final List<Routine> beforeEach;
    final List<Routine> afterEach;
    final List<Constructor<?>> constructors = new ArrayList<>();
    /** What the class, or one around it, says of all its tests. */
    final long timeout;
    private final String[] flags;
    private final String skip;
    private final String lacking;

    private Jupiter(Shape shape, Jupiter outer) {
        this.shape = shape;
        this.outer = outer;
        Annotation lifecycle = shape.marks.get(API + "TestInstance");
        perClass = lifecycle != null && Marks.value(lifecycle, "value", "").toString().equals("PER_CLASS");
        beforeAll = hooks("BeforeAll", true);
        afterAll = hooks("AfterAll", false);
        beforeEach = hooks("BeforeEach", true);
        afterEach = hooks("AfterEach", false);
        for (Constructor<?> constructor : shape.type.getDeclaredConstructors()) {
            if (!constructor.isSynthetic()) {
                constructor.setAccessible(true);
                constructors.add(constructor);
            }
        }
        long own = Routine.timeoutOf(shape.marks);
        timeout = own != 0 || outer == null ? own : outer.timeout;
        flags = Flags.of(shape.marks, outer == null ? null : outer.flags);
        skip = either(outer == null ? null : outer.skip, shape.marks.reason(API + "Disabled"));
        lacking = either(outer == null ? null : outer.lacking, findLacking());
    }

    private static String either(String first, String second) {
        return first != null ? first : second;
    }

    private List<Routine> hooks(String name, boolean supertypesFirst) {
        List<Routine> hooks = new ArrayList<>();
        for (Routine routine : shape.marked(API + name)) {
            if (!Shape.isReplaced(routine, shape.routines)) {
                hooks.add(routine);
            }
        }
        return shape.ordered(hooks, supertypesFirst);
    }

    private String findLacking() {
        String found = shape.marks.unknown(PREFIX, HONOURED);
        for (Field field : shape.fields) {
            found = either(found, new Marks(field.getDeclaredAnnotations()).unknown(PREFIX, HONOURED));
        }
        for (Constructor<?> constructor : constructors) {
            found = either(found, lackingInParameters(constructor));
        }
        for (List<Routine> hooks : List.of(beforeAll, afterAll, beforeEach, afterEach)) {
            for (Routine hook : hooks) {
                found = either(found, lackingIn(hook));
            }
        }
        return found;
    }

    private static String lackingIn(Routine routine) {
        return either(routine.marks.unknown(PREFIX, HONOURED), lackingInParameters(routine.method));
    }

    private static String lackingInParameters(Executable executable) {
        String found = null;
        if (executable.getParameterCount() > 0) {
            for (Annotation[] annotations : executable.getParameterAnnotations()) {
                found = either(found, new Marks(annotations).unknown(PREFIX, HONOURED));
            }
        }
        return found;
    }

    /** Adds the tests of a class, and of the classes nested in it. */
    static void discover(Shape shape, List<Case> cases) {
        if (!shape.isAbstract() && !shape.hierarchy.isEmpty()) {
            enclosed(shape).addTests(cases);
        }
    }

    private static Jupiter enclosed(Shape shape) {
        return new Jupiter(shape, isInner(shape.type) ? enclosed(new Shape(shape.type.getDeclaringClass())) : null);
    }

    private static boolean isInner(Class<?> type) {
        return type.getDeclaringClass() != null && !Modifier.isStatic(type.getModifiers());
    }

    private void addTests(List<Case> cases) {
        for (Routine routine : shape.routines) {
            if (isTest(routine) && !Shape.isReplaced(routine, shape.routines)) {
                cases.add(caseOf(routine));
            }
        }
        for (Class<?> level : shape.hierarchy) {
            for (Class<?> member : level.getDeclaredClasses()) {
                if (isInner(member) && !isWithin(member) && new Marks(member.getAnnotations()).has(API + "Nested")) {
                    Shape nested = new Shape(member);
                    if (!nested.isAbstract()) {
                        new Jupiter(nested, this).addTests(cases);
                    }
                }
            }
        }
    }

    private boolean isWithin(Class<?> type) {
        return shape.type == type || outer != null && outer.isWithin(type);
    }

    private static boolean isTest(Routine routine) {
        for (String kind : KINDS) {
            if (routine.marks.has(kind)) {
                return true;
            }
        }
        return false;
    }

    private Case caseOf(Routine routine) {
        Case test = new Case(name(), routine.method.getName(), null);
        test.lacking = either(lacking, lackingIn(routine));
        test.skip = either(skip, routine.marks.reason(API + "Disabled"));
        if (test.skip == null && test.lacking == null && (routine.isStatic()
                || Modifier.isPrivate(routine.method.getModifiers()) || routine.method.getReturnType() != void.class)) {
            test.skip = "JUnit runs no test that is private or static, or that returns a value";
        }
        if (routine.method.getParameterCount() > 0 && isOverloaded(routine)) {
            List<String> types = new ArrayList<>();
            for (Class<?> type : routine.method.getParameterTypes()) {
                types.add(type.getTypeName());
            }
            test.name += "(" + String.join(", ", types) + ")";
        }
        test.body = new JupiterTest(this, routine);
        test.flags = Flags.of(routine.marks, flags);
        test.owner = shape.type;
        test.target = routine.method;
        return test;
    }

    /** An inherited nested class is named after the class that inherits it, since it runs once for each. */
    private String name() {
        return outer == null ? shape.type.getName() : outer.name() + "$" + shape.type.getSimpleName();
    }

    private boolean isOverloaded(Routine routine) {
        for (Routine other : shape.routines) {
            if (other != routine && other.method.getName().equals(routine.method.getName())
                    && !routine.replaces(other) && isTest(other)) {
                return true;
            }
        }
        return false;
    }
}
