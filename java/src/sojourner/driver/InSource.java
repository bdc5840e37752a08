package sojourner.driver;

import java.lang.reflect.Method;
import java.util.List;
import sojourner.insource.Specification;
import sojourner.insource.Trial;

/** Finds in-source tests. A method is one test, and the calls that its specifications expand to are its invocations. */
final class InSource {
    private InSource() {}

    static void discover(Class<?> type, List<Case> cases) {
        List<Method> methods = Specification.methodsOf(type);
        for (Method method : methods) {
            List<Specification> specifications = Specification.allOf(method);
            Case found = new Case(type.getName(), method.getName(), () -> run(specifications));
            boolean shared = false;
            for (Method other : methods) {
                shared |= other != method && other.getName().equals(found.method);
            }
            for (Case other : cases) {
                shared |= other.name.equals(found.method);
            }
            found.name = shared ? Specification.signatureOf(method) : found.name;
            cases.add(found);
        }
    }

    private static void run(List<Specification> specifications) throws Throwable {
        int count = 0, at = 0;
        for (Specification specification : specifications) {
            count += specification.size();
        }
        int index = Host.invocation(count);
        while (index >= specifications.get(at).size()) {
            index -= specifications.get(at++).size();
        }
        Trial trial = specifications.get(at).trial(index);
        Host.label(trial.label());
        Throwable failure = trial.run();
        if (failure != null) {
            throw failure;
        }
    }
}
