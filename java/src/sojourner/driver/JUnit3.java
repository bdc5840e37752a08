package sojourner.driver;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;

/** Finds and runs the tests of a {@code TestCase}. */
final class JUnit3 {
    static final String TEST_CASE = "junit.framework.TestCase";

    private JUnit3() {}

    static void discover(Shape shape, List<Case> cases) {
        String lacking = null;
        for (Routine routine : shape.routines) {
            if (routine.method.getName().equals("run") && routine.method.getParameterCount() == 1
                    && routine.method.getParameterTypes()[0].getName().equals("junit.framework.TestResult")) {
                lacking = "a TestCase that overrides run(TestResult)";
            }
        }
        for (Routine routine : shape.routines) {
            Method method = routine.method;
            if (method.getName().startsWith("test") && method.getParameterCount() == 0
                    && method.getReturnType() == void.class && !Shape.isReplaced(routine, shape.routines)) {
                Case test = new Case(shape.type.getName(), method.getName(), () -> run(shape.type, method));
                test.lacking = lacking;
                cases.add(test);
            }
        }
    }

    /** Returns whether the class builds its own suite, which takes running its code. */
    static boolean hasSuiteMethod(Shape shape) {
        for (Routine routine : shape.routines) {
            if (routine.isStatic() && routine.method.getName().equals("suite")
                    && Reflect.isA(routine.method.getReturnType(), "junit.framework.Test")) {
                return true;
            }
        }
        return false;
    }

    private static void run(Class<?> type, Method method) throws Throwable {
        if (!Modifier.isPublic(method.getModifiers())) {
            throw new IllegalStateException("the method " + method.getName() + " must be public");
        }
        Reflect.call(TEST_CASE, "runBare", instantiate(type, method.getName()));
    }

    private static Object instantiate(Class<?> type, String name) throws Throwable {
        for (Constructor<?> constructor : type.getConstructors()) {
            if (constructor.getParameterCount() == 1 && constructor.getParameterTypes()[0] == String.class) {
                return Reflect.make(constructor, name);
            }
        }
        Object test = Reflect.make(type.getConstructor());
        Reflect.call(Reflect.load(TEST_CASE).getMethod("setName", String.class), test, name);
        return test;
    }
}
