package sojourner.driver;

import java.lang.annotation.Annotation;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;

/** Supplies the parameters that JUnit 5 resolves by itself: {@code TestInfo} and {@code RepetitionInfo}. */
final class Injector implements Context, InvocationHandler {
    private final Jupiter owner;
    /** The test, or null for what runs on behalf of the whole class. */
    private final Routine routine;
    private final int repetitions;
    int repetition;

    Injector(Jupiter owner, Routine routine, int repetitions) {
        this.owner = owner;
        this.routine = routine;
        this.repetitions = repetitions;
    }

    Injector forClass(Jupiter level) {
        return new Injector(level, null, 0);
    }

    @Override
    public Object[] fill(Executable executable, Object[] given) {
        if (executable.getParameterCount() == given.length) {
            return given;
        }
        Class<?>[] types = executable.getParameterTypes();
        Object[] arguments = Arrays.copyOf(given, types.length);
        for (int i = given.length; i < types.length; i++) {
            String name = types[i].getName();
            if (!name.equals(Jupiter.API + "TestInfo") && !(name.equals(Jupiter.API + "RepetitionInfo") && repetitions > 0)) {
                Host.lack("resolving a parameter of type " + name + " for " + executable.getName());
            }
            arguments[i] = Proxy.newProxyInstance(types[i].getClassLoader(), new Class<?>[] {types[i]}, this);
        }
        return arguments;
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) {
        switch (method.getName()) {
            case "getDisplayName":
            case "toString":
                return displayName();
            case "getTags":
                return tags();
            case "getTestClass":
                return Optional.of(owner.shape.type);
            case "getTestMethod":
                return Optional.ofNullable(routine == null ? null : routine.method);
            case "getCurrentRepetition":
                return repetition;
            case "getTotalRepetitions":
                return repetitions;
            case "hashCode":
                return System.identityHashCode(proxy);
            case "equals":
                return proxy == arguments[0];
            default:
                Host.lack(method.getDeclaringClass().getSimpleName() + "." + method.getName());
                return null;
        }
    }

    private String displayName() {
        Marks marks = routine == null ? owner.shape.marks : routine.marks;
        boolean generated = marks.has(Jupiter.PARAMETERIZED) || repetitions > 0;
        for (Jupiter level = owner; level != null; level = level.outer) {
            generated |= level.shape.marks.has(Jupiter.API + "DisplayNameGeneration")
                    || level.shape.marks.has(Jupiter.API + "IndicativeSentencesGeneration");
        }
        if (generated) {
            Host.lack("TestInfo.getDisplayName for a name that JUnit generates");
        }
        if (marks.has(Jupiter.API + "DisplayName")) {
            return marks.reason(Jupiter.API + "DisplayName").trim();
        }
        if (routine == null) {
            return owner.shape.type.getSimpleName();
        }
        StringBuilder types = new StringBuilder();
        for (Class<?> type : routine.method.getParameterTypes()) {
            types.append(types.length() == 0 ? "" : ", ").append(type.getSimpleName());
        }
        return routine.method.getName() + "(" + types + ")";
    }

    private Set<String> tags() {
        Set<String> tags = new LinkedHashSet<>();
        if (routine != null) {
            addTags(routine.marks, tags);
        }
        for (Jupiter level = owner; level != null; level = level.outer) {
            addTags(level.shape.marks, tags);
        }
        return tags;
    }

    private static void addTags(Marks marks, Set<String> tags) {
        for (Annotation annotation : marks.all()) {
            if (annotation.annotationType().getName().equals(Jupiter.API + "Tag")) {
                tags.add(((String) Marks.value(annotation, "value", "")).trim());
            }
        }
    }
}
