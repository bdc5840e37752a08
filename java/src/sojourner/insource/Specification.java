package sojourner.insource;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;

/** One string of a method's {@code @Test}, which is known to parse and to fit the method. */
public final class Specification {
    private static final int CONTEXT = 60;

    private final Method method;
    private final Binder binder;
    private final Parser parsed;

    /** Runs none of the program's code. It throws {@link Malformed}. */
    public Specification(Method method, String text) {
        this.method = method;
        binder = new Binder(method);
        try {
            parsed = new Parser(text);
            check();
        } catch (Malformed mistake) {
            int from = Math.max(mistake.offset - CONTEXT, 0);
            String place = Checker.placeOf(method), shown = text.substring(from, Math.min(mistake.offset + CONTEXT, text.length()));
            throw new Malformed((place.isEmpty() ? "" : place + ": ") + "the @Test of " + method.getDeclaringClass().getName() + "." + method.getName()
                    + " " + mistake.getMessage() + ".\n  " + shown.replaceAll("\\s", " ") + "\n  " + " ".repeat(mistake.offset - from) + "^\n" + mistake.advice);
        }
    }

    private void check() {
        Class<?> receiver = Modifier.isStatic(method.getModifiers()) ? null : method.getDeclaringClass();
        if (receiver == null && parsed.receivers != null) {
            throw new Malformed(0, "makes a receiver for a static method", "Leave out this(...).");
        }
        Term receivers = parsed.calls.parts.get(0), arguments = parsed.calls.parts.get(1);
        for (int i = 0; receiver != null && i < receivers.count; i++) {
            binder.checkCall(binder.constructor(receiver, receivers.pick(i)), receivers.pick(i), null);
        }
        for (int i = 0; i < arguments.count; i++) {
            binder.checkCall(method, arguments.pick(i), receiver);
        }
        for (Goal goal : parsed.goals) {
            goal.check(binder, method, receiver);
        }
    }

    /** Lists the methods that a class declares with specifications, in an order that every JVM agrees on. */
    public static List<Method> methodsOf(Class<?> type) {
        List<Method> methods = new ArrayList<>();
        for (Method method : type.getDeclaredMethods()) {
            if (!method.isSynthetic() && !textsOf(method).isEmpty()) {
                methods.add(method);
            }
        }
        methods.sort((a, b) -> (a.getName() + " " + a).compareTo(b.getName() + " " + b));
        return methods;
    }

    /** Lists the strings of a method's annotation, in either spelling. */
    public static List<String> textsOf(Method method) {
        List<String> texts = new ArrayList<>();
        gov.nasa.jpf.annotation.Test newer = method.getAnnotation(gov.nasa.jpf.annotation.Test.class);
        gov.nasa.jpf.Test older = method.getAnnotation(gov.nasa.jpf.Test.class);
        Collections.addAll(texts, newer == null ? new String[0] : newer.value());
        Collections.addAll(texts, older == null ? new String[0] : older.value());
        return texts;
    }

    /** Reads all of a method's specifications for a search, which a malformed one ends. */
    public static List<Specification> allOf(Method method) {
        List<Specification> all = new ArrayList<>();
        try {
            for (String text : textsOf(method)) {
                all.add(new Specification(method, text));
            }
        } catch (Malformed mistake) {
            Checker.refuse(mistake.getMessage());
            throw mistake;
        }
        return all;
    }

    /** Writes a method's name with the types of its parameters. */
    public static String signatureOf(Method method) {
        return Binder.signature(method);
    }

    /** Counts the tests that it expands to. */
    public int size() {
        return parsed.calls.count;
    }

    /** Returns one of those tests. */
    public Trial trial(int index) {
        Term call = parsed.calls.pick(index);
        return new Trial(method, binder, call.parts.get(0), call.parts.get(1), parsed.goals);
    }

    /** Returns the goals as they are written. */
    public String goals() {
        StringJoiner all = new StringJoiner(", ").setEmptyValue("noThrows");
        for (Goal goal : parsed.goals) {
            all.add(goal.text);
        }
        return all.toString();
    }
}
