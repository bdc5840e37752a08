package gov.nasa.jpf.aprop.tools;

import gov.nasa.jpf.vm.Verify;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import sojourner.insource.Checker;
import sojourner.insource.Malformed;
import sojourner.insource.Names;
import sojourner.insource.Specification;
import sojourner.insource.Trial;

/** Runs the {@link gov.nasa.jpf.annotation.Test} specifications of a class, on any JVM or in a search. */
public class MethodTester {
    private final List<String> args;
    /** Whether the first failure is thrown, which is how a search hears of it. */
    private final boolean throwing;
    private int tests, failed, malformed;

    /** Takes the arguments of {@link #main}. */
    public MethodTester(String[] args) {
        this.args = new ArrayList<>(Arrays.asList(args));
        throwing = this.args.remove("-x") || Verify.isRunningInJPF();
    }

    /** Takes {@code [-x] CLASS [METHOD...]}. Exits with 1 if a test fails, and with 2 if one is malformed. */
    public static void main(String[] args) {
        MethodTester tester = new MethodTester(args);
        tester.run();
        if (tester.malformed + tester.failed > 0) {
            System.exit(tester.malformed > 0 ? 2 : 1);
        }
    }

    /** Runs the tests, and prints what comes of them. */
    public void run() {
        List<Method> methods;
        try {
            methods = chooseMethods();
        } catch (Malformed mistake) {
            refuse(mistake);
            return;
        }
        if (Verify.isRunningInJPF()) { // so that a failure cannot hide a mistake
            methods.forEach(Specification::allOf);
        }
        for (Method method : methods) {
            log("testing method: " + method);
            for (String text : Specification.textsOf(method)) {
                log("test spec: \"" + text + "\"");
                try {
                    runAll(new Specification(method, text));
                } catch (Malformed mistake) {
                    refuse(mistake);
                }
            }
        }
        int declared = 0;
        for (Method method : methods.get(0).getDeclaringClass().getDeclaredMethods()) {
            declared += method.isSynthetic() ? 0 : 1;
        }
        log("tested methods: " + methods.size() + " of " + declared);
        log("tests: " + tests);
        log("passed: " + (tests - failed));
        if (malformed > 0) {
            log("MALFORMED: " + malformed);
        }
        if (failed > 0) {
            log("FAILED: " + failed);
        }
    }

    /** Counts the tests that have run. */
    public int getNumberOfTests() {
        return tests;
    }

    /** Counts the tests that have failed. */
    public int getNumberOfFailures() {
        return failed;
    }

    private List<Method> chooseMethods() {
        if (args.isEmpty()) {
            throw new Malformed("MethodTester needs a class.\nGive it the arguments [-x] CLASS [METHOD...].");
        }
        List<Method> all = Specification.methodsOf(Names.testedClass(args.get(0)));
        if (all.isEmpty()) {
            throw new Malformed(args.get(0) + " has no in-source tests.\nMark a method with @gov.nasa.jpf.annotation.Test.");
        }
        List<String> names = new ArrayList<>();
        for (Method method : all) {
            names.add(method.getName());
        }
        List<String> patterns = args.subList(1, args.size());
        for (String pattern : patterns) {
            if (names.stream().noneMatch(name -> Names.matches(pattern, name))) {
                String advice = Names.suggest(pattern, names, "Name one that it has, such as " + names.get(0) + ".");
                throw new Malformed(args.get(0) + " has no test " + pattern + ".\n" + advice);
            }
        }
        if (!patterns.isEmpty()) {
            all.removeIf(method -> patterns.stream().noneMatch(pattern -> Names.matches(pattern, method.getName())));
        }
        return all;
    }

    private void runAll(Specification specification) {
        log("goal: " + specification.goals());
        for (int i = 0; i < specification.size(); i++) {
            Trial trial = specification.trial(i);
            log("execute: " + trial);
            Throwable failure = trial.run();
            tests++;
            if (trial.outcome() != null) {
                log(trial.outcome());
            }
            if (failure == null) {
                log("Ok");
                continue;
            }
            failed++;
            log("FAILURE");
            if (throwing) {
                MethodTester.<RuntimeException>raise(failure);
            }
            log("  " + failure);
        }
    }

    private void refuse(Malformed mistake) {
        Checker.refuse(mistake.getMessage());
        malformed++;
        System.err.println("@ ERROR " + mistake.getMessage().replace("\n", "\n@ "));
    }

    @SuppressWarnings("unchecked")
    private static <T extends Throwable> void raise(Throwable failure) throws T {
        throw (T) failure;
    }

    private static void log(String line) {
        System.out.println("@ " + line.replace("\n", "\n@ "));
    }
}
