package sojourner.driver;

import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.List;

/** Runs one JUnit 5 test method, inside the lifecycles of its classes. */
final class JupiterTest implements Step {
    /** The test's classes, outermost first, and their instances once those are made. */
    private final List<Jupiter> levels = new ArrayList<>();
    private final Object[] instances;
    private final Routine routine;
    private final Sources sources;
    private final int repetitions;
    private final long timeout;
    private final Injector injector;

    JupiterTest(Jupiter owner, Routine routine) {
        for (Jupiter level = owner; level != null; level = level.outer) {
            levels.add(0, level);
        }
        instances = new Object[levels.size()];
        this.routine = routine;
        sources = routine.marks.has(Jupiter.PARAMETERIZED) ? new Sources(owner.shape.type, routine) : null;
        Annotation repeated = routine.marks.get(Jupiter.API + "RepeatedTest");
        repetitions = repeated == null ? 0 : (Integer) Marks.value(repeated, "value", 1);
        timeout = routine.timeout != 0 ? routine.timeout : owner.timeout;
        injector = new Injector(owner, routine, repetitions);
    }

    @Override
    public void run() throws Throwable {
        inClass(0);
    }

    private void inClass(int depth) throws Throwable {
        if (depth == levels.size()) {
            Object[] arguments = chooseArguments();
            instance(depth - 1);
            inTest(0, arguments);
            return;
        }
        Jupiter level = levels.get(depth);
        Object target = level.perClass ? instance(depth) : null;
        Steps.around(target, level.beforeAll, () -> inClass(depth + 1), level.afterAll, injector.forClass(level));
    }

    private Object[] chooseArguments() throws Throwable {
        if (repetitions > 0) {
            injector.repetition = Host.invocation(repetitions) + 1;
        }
        if (sources == null) {
            return Reflect.NOTHING;
        }
        List<Object[]> rows = sources.rows(instances[instances.length - 1]);
        return rows.get(Sources.choose(rows));
    }

    private Object instance(int depth) throws Throwable {
        if (instances[depth] == null) {
            Jupiter level = levels.get(depth);
            if (level.constructors.size() != 1) {
                throw new IllegalStateException(level.shape.type.getName() + " must have just one constructor");
            }
            Object[] enclosing = depth == 0 ? Reflect.NOTHING : new Object[] {instance(depth - 1)};
            Object[] arguments = injector.forClass(level).fill(level.constructors.get(0), enclosing);
            instances[depth] = Reflect.make(level.constructors.get(0), arguments);
        }
        return instances[depth];
    }

    private void inTest(int depth, Object[] given) throws Throwable {
        if (depth == levels.size()) {
            Object[] arguments = injector.fill(routine.method, Conversions.convert(given, routine.method));
            Watchdog.limit(timeout, () -> Reflect.call(routine.method, instances[depth - 1], arguments));
            return;
        }
        Jupiter level = levels.get(depth);
        Steps.around(instances[depth], level.beforeEach, () -> inTest(depth + 1, given), level.afterEach, injector);
    }
}
