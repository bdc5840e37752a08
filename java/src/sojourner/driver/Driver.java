package sojourner.driver;

import java.util.ArrayList;
import java.util.List;

/**
 * The main class of {@code sojourner test}. It lists the tests without running any of their code,
 * and then runs the one that is selected. Every search starts at that selection.
 */
public final class Driver {
    private Driver() {}

    /** Runs the selected test. Whatever fails it is left uncaught. */
    public static void main(String[] args) throws Throwable {
        List<Case> cases = new ArrayList<>();
        for (String root : Host.classes()) {
            for (Case found : discover(root)) {
                boolean jupiter = found.body instanceof JupiterTest;
                Host.announce(root, found.type, found.method, found.name, found.skip, found.lacking, jupiter, found.flags);
                cases.add(found);
            }
        }
        Case selected = cases.get(Host.select());
        if (!Host.isOutsideSearch()) {
            selected.runAlone();
            Host.finish(null);
            return;
        }
        if (selected.owner != null && Reflect.isA(selected.owner, JUnit4.TEST_JPF)) {
            Host.leaveSearch();
        }
        try {
            selected.body.run();
            Host.finish(null);
        } catch (Throwable thrown) {
            if (!Steps.givesUp(thrown)) {
                throw thrown;
            }
            Host.finish(String.valueOf(thrown.getMessage()));
        }
    }

    private static List<Case> discover(String name) {
        List<Case> cases = new ArrayList<>();
        try {
            Shape shape = new Shape(Class.forName(name, false, Driver.class.getClassLoader()));
            JUnit4.discover(shape, cases, new ArrayList<>());
            Jupiter.discover(shape, cases);
            if (!shape.marked("gov.nasa.jpf.annotation.Test").isEmpty() || !shape.marked("gov.nasa.jpf.Test").isEmpty()) {
                InSource.discover(shape.type, cases);
            }
        } catch (ReflectiveOperationException | RuntimeException | LinkageError broken) {
            cases.add(Case.wholeClass(name, () -> {
                throw broken;
            }));
        }
        return cases;
    }
}
