package sojourner.driver;

import java.lang.annotation.Annotation;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Finds and runs the JUnit 4 tests of one class. */
final class JUnit4 {
    static final String TEST_JPF = "gov.nasa.jpf.util.test.TestJPF";
    private static final String TEST = "org.junit.Test";
    private static final String IGNORE = "org.junit.Ignore";
    private static final String PARAMETERIZED = "org.junit.runners.Parameterized";
    private static final String SUITE = "org.junit.runners.Suite";
    private static final String ENCLOSED = "org.junit.experimental.runners.Enclosed";
    private static final Set<String> PLAIN_RUNNERS =
            Set.of("org.junit.runners.JUnit4", "org.junit.runners.BlockJUnit4ClassRunner");
    private static final Set<String> HONOURED = Set.of(
            "Test", "Ignore", "runner.RunWith", "runners.Suite$SuiteClasses", "experimental.categories.Category");

    private final Shape shape;
    private final List<Routine> beforeClass;
    private final List<Routine> afterClass;
    private final List<Routine> before;
    private final List<Routine> after;
    private final Rules classRules;
    private final Rules rules;
    private final Constructor<?>[] constructors;
    private final Parameterized parameterized;

    private JUnit4(Shape shape, boolean isParameterized) {
        this.shape = shape;
        beforeClass = hooks(shape, "org.junit.BeforeClass", true);
        afterClass = hooks(shape, "org.junit.AfterClass", false);
        before = hooks(shape, "org.junit.Before", true);
        after = hooks(shape, "org.junit.After", false);
        classRules = new Rules(shape, "org.junit.ClassRule");
        rules = new Rules(shape, "org.junit.Rule");
        constructors = shape.type.getConstructors();
        parameterized = isParameterized ? new Parameterized(shape) : null;
    }

    static List<Routine> hooks(Shape shape, String annotation, boolean reversed) {
        List<Routine> hooks = shape.ordered(shape.marked(annotation), false);
        if (reversed) {
            Collections.reverse(hooks);
        }
        return hooks;
    }

    /** Adds a class's tests, as its runner would find them. The suites are those that led to it. */
    static void discover(Shape shape, List<Case> cases, List<Class<?>> suites) {
        Annotation runWith = shape.marks.get("org.junit.runner.RunWith");
        String runner = runWith == null ? null : ((Class<?>) Marks.value(runWith, "value", null)).getName();
        int first = cases.size();
        if (SUITE.equals(runner) || ENCLOSED.equals(runner)) {
            discoverSuite(shape, SUITE.equals(runner), cases, suites);
        } else if (shape.isAbstract()) {
            return;
        } else if (runner == null && JUnit3.hasSuiteMethod(shape)) {
            cases.add(Case.lacking(shape.type, "a suite() method"));
        } else if (runner == null && Reflect.isA(shape.type, JUnit3.TEST_CASE)) {
            JUnit3.discover(shape, cases);
        } else {
            discoverMethods(shape, runner, cases);
        }
        String ignored = shape.marks.reason(IGNORE);
        for (int i = first; i < cases.size() && ignored != null; i++) {
            cases.get(i).skip = ignored;
        }
    }

    private static void discoverMethods(Shape shape, String runner, List<Case> cases) {
        List<Routine> tests = shape.marked(TEST);
        boolean known = runner == null || PLAIN_RUNNERS.contains(runner) || runner.equals(PARAMETERIZED);
        if (!tests.isEmpty()) {
            JUnit4 owner = new JUnit4(shape, PARAMETERIZED.equals(runner));
            String lacking = known ? shape.marks.unknown("org.junit.", HONOURED) : "the runner " + runner;
            for (Routine routine : tests) {
                Case test = owner.caseOf(routine);
                test.lacking = lacking != null ? lacking : routine.marks.unknown("org.junit.", HONOURED);
                cases.add(test);
            }
        } else if (!known) {
            cases.add(Case.lacking(shape.type, "the runner " + runner));
        }
    }

    private static void discoverSuite(Shape shape, boolean listed, List<Case> cases, List<Class<?>> suites) {
        Annotation members = shape.marks.get(SUITE + "$SuiteClasses");
        if (suites.contains(shape.type) || listed && members == null) {
            throw new IllegalStateException(shape.type.getName() + " needs @SuiteClasses that do not lead back to it");
        }
        suites.add(shape.type);
        int first = cases.size();
        for (Class<?> member : listed ? (Class<?>[]) Marks.value(members, "value", null) : shape.type.getClasses()) {
            discover(new Shape(member), cases, suites);
        }
        suites.remove(shape.type);
        JUnit4 suite = new JUnit4(shape, false);
        for (Case test : cases.subList(first, cases.size())) {
            Step inner = test.body;
            test.body = () -> suite.inClass(inner);
        }
    }

    private Case caseOf(Routine routine) {
        Method method = routine.method;
        Annotation marker = routine.marks.get(TEST);
        Class<?> declared = (Class<?>) Marks.value(marker, "expected", null);
        Class<?> expected = declared.getName().equals(TEST + "$None") ? null : declared;
        long timeout = TimeUnit.MILLISECONDS.toNanos((Long) Marks.value(marker, "timeout", 0L));
        Case test = new Case(shape.type.getName(), method.getName(), () -> run(method, expected, timeout));
        test.skip = routine.marks.reason(IGNORE);
        test.owner = shape.type;
        test.target = parameterized == null ? method : null;
        return test;
    }

    private void run(Method method, Class<?> expected, long timeout) throws Throwable {
        int modifiers = method.getModifiers();
        if (!Modifier.isPublic(modifiers) || Modifier.isStatic(modifiers) || method.getParameterCount() > 0
                || method.getReturnType() != void.class) {
            throw new IllegalStateException(
                    "the method " + method.getName() + " must be public, void, not static, and take nothing");
        }
        if (constructors.length != 1 || !Modifier.isPublic(shape.type.getModifiers())) {
            throw new IllegalStateException(shape.type.getName() + " must be public, with one public constructor");
        }
        if (parameterized == null) {
            inClass(() -> runOn(Reflect.make(constructors[0]), method, method.getName(), expected, timeout));
            return;
        }
        List<Object[]> rows = parameterized.rows();
        int index = Sources.choose(rows);
        Object[] row = rows.get(index);
        String name = method.getName() + "[" + parameterized.nameOf(index, row) + "]";
        inClass(() -> parameterized.around(row,
                () -> runOn(parameterized.instantiate(constructors[0], row), method, name, expected, timeout)));
    }

    private void inClass(Step step) throws Throwable {
        classRules.run(null, null, null, () -> Steps.around(null, beforeClass, step, afterClass, null));
    }

    private void runOn(Object target, Method method, String name, Class<?> expected, long timeout) throws Throwable {
        Step body = () -> Watchdog.limit(timeout, () -> call(method, target, expected));
        rules.run(target, method, name, () -> Steps.around(target, before, body, after, null));
    }

    private static void call(Method method, Object target, Class<?> expected) throws Throwable {
        try {
            Reflect.call(method, target);
        } catch (Throwable thrown) {
            if (expected == null || !expected.isInstance(thrown) && Steps.givesUp(thrown)) {
                throw thrown;
            }
            if (!expected.isInstance(thrown)) {
                throw new AssertionError(
                        "expected " + expected.getName() + ", but the test threw " + thrown.getClass().getName(), thrown);
            }
            return;
        }
        if (expected != null) {
            throw new AssertionError("expected " + expected.getName() + ", but the test threw nothing");
        }
    }
}
