package sojourner.driver;

import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The JUnit 4 rules, or class rules, of one class. */
final class Rules {
    private static final String STATEMENT = "org.junit.runners.model.Statement";
    private static final String FRAMEWORK_METHOD = "org.junit.runners.model.FrameworkMethod";
    private static final String DESCRIPTION = "org.junit.runner.Description";
    private static final String TEST_RULE = "org.junit.rules.TestRule";
    private static final String TIMEOUT = "org.junit.rules.Timeout";

    private final Class<?> type;
    /** The methods and fields that hold the rules, and the order that each asks for. */
    private final List<Object> holders = new ArrayList<>();
    private final List<Integer> orders = new ArrayList<>();

    Rules(Shape shape, String annotation) {
        type = shape.type;
        for (Routine routine : shape.ordered(shape.marked(annotation), false)) {
            add(routine.method, routine.marks.get(annotation));
        }
        List<Field> fields = shape.markedFields(annotation);
        if (fields.size() > 1) {
            fields.sort((a, b) -> a.getDeclaringClass() == b.getDeclaringClass()
                    ? a.getName().compareTo(b.getName())
                    : shape.hierarchy.indexOf(a.getDeclaringClass()) - shape.hierarchy.indexOf(b.getDeclaringClass()));
        }
        for (Field field : fields) {
            add(field, new Marks(field.getDeclaredAnnotations()).get(annotation));
        }
    }

    private void add(Object holder, Annotation marker) {
        holders.add(holder);
        orders.add((Integer) Marks.value(marker, "order", -1));
    }

    /** Runs a step inside the rules. For class rules, the target, the method and its name are null. */
    void run(Object target, Method method, String name, Step step) throws Throwable {
        if (holders.isEmpty()) {
            step.run();
            return;
        }
        List<Object> rules = new ArrayList<>();
        List<Integer> innermostFirst = new ArrayList<>();
        for (Object holder : holders) {
            innermostFirst.add(rules.size());
            rules.add(holder instanceof Field ? Reflect.read((Field) holder, target) : Reflect.call((Method) holder, target));
        }
        innermostFirst.sort((a, b) -> orders.get(a).equals(orders.get(b))
                ? Boolean.compare(isTestRule(rules.get(a)), isTestRule(rules.get(b)))
                : orders.get(b).compareTo(orders.get(a)));
        Object description = describe(method, name);
        Object statement = statementOf(step);
        for (int index : innermostFirst) {
            statement = apply(rules.get(index), statement, description, method, target);
        }
        Reflect.call(STATEMENT, "evaluate", statement);
    }

    private static boolean isTestRule(Object rule) {
        return Reflect.isA(rule.getClass(), TEST_RULE);
    }

    private static Object apply(Object rule, Object inner, Object description, Method method, Object target)
            throws Throwable {
        Class<?> statement = Reflect.load(STATEMENT);
        // JUnit's own code for this rule is a timed wait, and a short one may expire at any moment.
        if (rule.getClass().getName().equals(TIMEOUT)) {
            TimeUnit unit = (TimeUnit) Reflect.read(rule.getClass().getDeclaredField("timeUnit"), rule);
            long nanos = unit.toNanos((Long) Reflect.read(rule.getClass().getDeclaredField("timeout"), rule));
            return statementOf(() -> Watchdog.limit(nanos, () -> Reflect.call(STATEMENT, "evaluate", inner)));
        }
        if (isTestRule(rule)) {
            Method apply = Reflect.load(TEST_RULE).getMethod("apply", statement, Reflect.load(DESCRIPTION));
            return Reflect.call(apply, rule, inner, description);
        }
        Method apply = Reflect.load("org.junit.rules.MethodRule")
                .getMethod("apply", statement, Reflect.load(FRAMEWORK_METHOD), Object.class);
        return Reflect.call(apply, rule, inner, frameworkMethod(method), target);
    }

    private Object describe(Method method, String name) throws Throwable {
        Class<?> description = Reflect.load(DESCRIPTION);
        if (method == null) {
            Method create = description.getMethod("createSuiteDescription", String.class, Annotation[].class);
            return Reflect.call(create, null, type.getName(), type.getAnnotations());
        }
        Method create = description.getMethod("createTestDescription", Class.class, String.class, Annotation[].class);
        return Reflect.call(create, null, type, name, method.getAnnotations());
    }

    /** Statement is a class, which we cannot extend unseen, so one of JUnit's own calls the step. */
    private static Object statementOf(Step step) throws Throwable {
        Method run = Step.class.getMethod("run");
        run.setAccessible(true);
        Class<?> invoker = Reflect.load("org.junit.internal.runners.statements.InvokeMethod");
        return Reflect.make(invoker.getConstructor(Reflect.load(FRAMEWORK_METHOD), Object.class), frameworkMethod(run), step);
    }

    private static Object frameworkMethod(Method method) throws Throwable {
        return Reflect.make(Reflect.load(FRAMEWORK_METHOD).getConstructor(Method.class), method);
    }
}
