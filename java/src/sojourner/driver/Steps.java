package sojourner.driver;

import java.util.List;

/** Joins the steps of a test as both JUnits do. */
final class Steps {
    private Steps() {}

    /** Runs the methods before, then the body unless one threw, then all the methods after. */
    static void around(Object target, List<Routine> before, Step body, List<Routine> after, Context context)
            throws Throwable {
        Throwable failure = null;
        try {
            for (int i = 0; i < before.size(); i++) {
                before.get(i).run(target, context);
            }
            body.run();
        } catch (Throwable thrown) {
            failure = thrown;
        }
        for (int i = 0; i < after.size(); i++) {
            try {
                after.get(i).run(target, context);
            } catch (Throwable thrown) {
                failure = worse(failure, thrown);
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    /** The first failure is the one reported, and any failure outranks a failed assumption. */
    private static Throwable worse(Throwable first, Throwable second) {
        return first == null || givesUp(first) && !givesUp(second) ? second : first;
    }

    /** Returns whether a throwable skips a test rather than fails it. */
    static boolean givesUp(Throwable thrown) {
        return thrown instanceof NoArguments
                || Reflect.isA(thrown.getClass(), "org.junit.internal.AssumptionViolatedException")
                || Reflect.isA(thrown.getClass(), "org.opentest4j.TestAbortedException");
    }
}
