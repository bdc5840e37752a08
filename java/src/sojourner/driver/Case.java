package sojourner.driver;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;

/** A test that discovery has found. */
final class Case {
    final String type;
    final String method;
    /** The method's name, with its parameter types if it is overloaded. */
    String name;
    /** Why the test is disabled, or null. */
    String skip;
    /** A feature that the test needs and we do not honour, or null. */
    String lacking;
    /** Those that its {@code @ModelCheck} gives, or null. */
    String[] flags;
    Step body;
    /** The class and the method of a test that could extend {@code TestJPF}. */
    Class<?> owner;
    Method target;

    Case(String type, String method, Step body) {
        this.type = type;
        this.method = method;
        this.name = method;
        this.body = body;
    }

    /** Runs what the search of a {@code TestJPF} test is about: the method alone, on a new instance. */
    void runAlone() throws Throwable {
        String named = Host.searchedMethod();
        Class<?> type = owner;
        Method entry = target;
        if (!named.isEmpty()) {
            type = Class.forName(named.substring(0, named.indexOf('#')), false, Case.class.getClassLoader());
            entry = type.getMethod(named.substring(named.indexOf('#') + 1));
        }
        Constructor<?> constructor = null;
        for (Constructor<?> each : entry == null ? new Constructor<?>[0] : type.getDeclaredConstructors()) {
            constructor = each.getParameterCount() == 0 ? each : constructor;
        }
        if (constructor == null || entry.getParameterCount() > 0) {
            Host.lack("a TestJPF search from a test that is nested or takes parameters");
        }
        constructor.setAccessible(true);
        Reflect.call(entry, Reflect.make(constructor));
    }

    /** Stands for a class whose tests cannot be listed. */
    static Case wholeClass(String type, Step body) {
        Case whole = new Case(type, "", body);
        whole.name = "initializationError";
        return whole;
    }

    /** Stands for a class whose tests cannot be listed because of a feature that we lack. */
    static Case lacking(Class<?> type, String feature) {
        Case whole = wholeClass(type.getName(), null);
        whole.lacking = feature;
        return whole;
    }
}
