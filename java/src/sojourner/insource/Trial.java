package sojourner.insource;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;

/** One test: a call on a new receiver, and the goals that it must meet. */
public final class Trial {
    /** How often a JVM's count of bytes is tried, since it includes the linking that a first call does. */
    private static final int MEASUREMENTS = 3;
    private static final int LABEL_WIDTH = 60;

    final Method method;
    final Binder binder;
    Object receiver, result;
    Throwable thrown;
    /** What the call allocated, or null. It is known only if a goal asks. */
    String allocation;

    private final Term construction, arguments;
    private final List<Goal> goals;
    private boolean called;

    Trial(Method method, Binder binder, Term construction, Term arguments, List<Goal> goals) {
        this.method = method;
        this.binder = binder;
        this.construction = construction;
        this.arguments = arguments;
        this.goals = goals;
    }

    /** Returns what fails the test, or null. */
    public Throwable run() {
        boolean mayThrow = false, measured = false;
        for (Goal goal : goals) {
            mayThrow |= goal.expectsThrow();
            measured |= goal.forbidsAllocation();
        }
        try {
            call(measured);
            return thrown != null && !mayThrow ? thrown : judge();
        } catch (Throwable beside) { // from a constructor, an initialiser or a predicate
            return beside;
        }
    }

    private void call(boolean measured) throws Throwable {
        method.setAccessible(true);
        Class<?> type = method.getDeclaringClass();
        Class.forName(type.getName(), true, type.getClassLoader()); // what its initialiser does is not the method's doing
        receiver = newReceiver();
        Object[] values = binder.makeAll(method, arguments, receiver);
        called = true;
        if (!measured) {
            invoke(values);
        } else if (Checker.watchAllocations()) {
            invoke(values);
            String place = Checker.firstAllocation();
            allocation = place == null ? null : "it allocates at " + place;
        } else {
            long bytes = Meter.bytesOf(this, values);
            for (int i = 1; i < MEASUREMENTS && bytes > 0; i++) {
                Trial again = new Trial(method, binder, construction, arguments, goals);
                again.receiver = newReceiver();
                bytes = Meter.bytesOf(again, binder.makeAll(method, arguments, again.receiver));
            }
            allocation = bytes <= 0 ? null : "it allocates " + bytes + " bytes";
        }
    }

    private Object newReceiver() throws Throwable {
        return Modifier.isStatic(method.getModifiers()) ? null : binder.construct(method.getDeclaringClass(), construction, null);
    }

    void invoke(Object[] values) throws IllegalAccessException {
        try {
            result = method.invoke(receiver, values);
        } catch (InvocationTargetException wrapped) {
            thrown = wrapped.getCause();
        }
    }

    private Throwable judge() throws Throwable {
        for (Goal goal : goals) {
            String detail = goal.judge(this);
            if (detail != null) {
                String came = thrown != null ? " threw " + thrown.getClass().getName()
                        : method.getReturnType() == void.class ? " returned" : " returned " + Values.show(result);
                Throwable failure = new AssertionError(this + came + ", but the goal is " + goal.text + (detail.isEmpty() ? "" : ": " + detail), thrown);
                Checker.blame(failure, method);
                return failure;
            }
        }
        return null;
    }

    /** Returns "returns: VALUE" or "throws: THROWABLE", or null if there is nothing to tell. */
    public String outcome() {
        if (thrown != null) {
            return "throws: " + thrown;
        }
        return called && method.getReturnType() != void.class ? "returns: " + Values.show(result) : null;
    }

    /** Writes the call, without the names if a report would then cut its arguments off. */
    public String label() {
        String whole = toString();
        return whole.length() <= LABEL_WIDTH ? whole : (construction.parts.isEmpty() ? "" : "this" + construction + ".") + arguments;
    }

    /** Writes the call, as in {@code Gauge(2).read(0.5)}. */
    @Override
    public String toString() {
        String made = Modifier.isStatic(method.getModifiers()) ? "" : construction.toString();
        return method.getDeclaringClass().getSimpleName() + made + "." + method.getName() + arguments;
    }
}
