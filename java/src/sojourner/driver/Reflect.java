package sojourner.driver;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** Reflection that throws what the called code threw. JUnit's types are known only by name. */
final class Reflect {
    static final Object[] NOTHING = {};

    private Reflect() {}

    static Class<?> load(String name) throws ClassNotFoundException {
        return Class.forName(name, false, Reflect.class.getClassLoader());
    }

    /** Returns whether a class is, extends or implements the named one, which need not exist. */
    static boolean isA(Class<?> type, String name) {
        if (type == null || type.getName().equals(name)) {
            return type != null;
        }
        for (Class<?> implemented : type.getInterfaces()) {
            if (isA(implemented, name)) {
                return true;
            }
        }
        return isA(type.getSuperclass(), name);
    }

    static Object call(Method method, Object target, Object... arguments) throws Throwable {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException wrapped) {
            throw wrapped.getCause();
        }
    }

    /** Calls a method that takes nothing, as the named type declares it. */
    static Object call(String type, String method, Object target) throws Throwable {
        return call(load(type).getMethod(method), target);
    }

    static Object make(Constructor<?> constructor, Object... arguments) throws Throwable {
        try {
            return constructor.newInstance(arguments);
        } catch (InvocationTargetException wrapped) {
            throw wrapped.getCause();
        }
    }

    static Object read(Field field, Object target) throws IllegalAccessException {
        field.setAccessible(true);
        return field.get(target);
    }
}
