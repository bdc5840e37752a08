package sojourner.driver;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** JUnit 5's implicit conversions of text to the types of a test's parameters. */
final class Conversions {
    private Conversions() {}

    /** Converts a row for a method, and drops the values for which it has no parameter. */
    static Object[] convert(Object[] row, Method method) throws Throwable {
        if (row.length == 0) {
            return row;
        }
        Class<?>[] types = method.getParameterTypes();
        Object[] arguments = new Object[Math.min(row.length, types.length)];
        for (int i = 0; i < arguments.length; i++) {
            if (types[i].getName().startsWith("org.junit.jupiter.params.aggregator.")) {
                Host.lack(types[i].getSimpleName());
            }
            if (row[i] == null && types[i].isPrimitive()) {
                throw new IllegalArgumentException("null cannot be passed as " + types[i].getName());
            }
            boolean converts = row[i] instanceof String && !types[i].isInstance(row[i]);
            arguments[i] = converts ? parse((String) row[i], types[i]) : row[i];
        }
        return arguments;
    }

    private static Object parse(String text, Class<?> type) throws Throwable {
        switch (type.getName()) {
            case "boolean":
            case "java.lang.Boolean":
                if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
                    throw new IllegalArgumentException("\"" + text + "\" is neither true nor false");
                }
                return Boolean.valueOf(text);
            case "char":
            case "java.lang.Character":
                if (text.length() != 1) {
                    throw new IllegalArgumentException("\"" + text + "\" is not one character");
                }
                return text.charAt(0);
            case "byte":
            case "java.lang.Byte":
                return Byte.decode(text.replace("_", ""));
            case "short":
            case "java.lang.Short":
                return Short.decode(text.replace("_", ""));
            case "int":
            case "java.lang.Integer":
                return Integer.decode(text.replace("_", ""));
            case "long":
            case "java.lang.Long":
                return Long.decode(text.replace("_", ""));
            case "float":
            case "java.lang.Float":
                return Float.valueOf(text.replace("_", ""));
            case "double":
            case "java.lang.Double":
                return Double.valueOf(text.replace("_", ""));
            case "java.nio.file.Path":
                return Path.of(text);
            case "java.lang.Class":
                return classNamed(text);
            default:
                return type.isEnum() ? constant(type, text) : build(text, type);
        }
    }

    private static Class<?> classNamed(String name) throws ClassNotFoundException {
        if (name.endsWith("[]")) {
            return java.lang.reflect.Array.newInstance(classNamed(name.substring(0, name.length() - 2)), 0).getClass();
        }
        for (Class<?> primitive : List.<Class<?>>of(
                boolean.class, byte.class, char.class, short.class, int.class, long.class, float.class, double.class)) {
            if (primitive.getName().equals(name)) {
                return primitive;
            }
        }
        return Reflect.load(name);
    }

    static Object constant(Class<?> enumeration, String name) {
        for (Object constant : enumeration.getEnumConstants()) {
            if (((Enum<?>) constant).name().equals(name)) {
                return constant;
            }
        }
        throw new IllegalArgumentException(enumeration.getName() + " has no constant " + name);
    }

    /** Uses a type's one static factory that takes text, or else its constructor that does. */
    private static Object build(String text, Class<?> type) throws Throwable {
        boolean inJdk = type.getName().startsWith("java.");
        List<Method> factories = new ArrayList<>();
        for (Method method : type.getDeclaredMethods()) {
            if (Modifier.isStatic(method.getModifiers()) && method.getReturnType() == type
                    && takesText(method.getModifiers(), method.getParameterTypes(), inJdk)) {
                factories.add(method);
            }
        }
        Constructor<?> fromText = null;
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (takesText(constructor.getModifiers(), constructor.getParameterTypes(), inJdk)) {
                fromText = constructor;
            }
        }
        if (factories.size() == 1 && !(inJdk && fromText != null)) {
            factories.get(0).setAccessible(true);
            return Reflect.call(factories.get(0), null, text);
        }
        if (fromText == null) {
            Host.lack("converting text to " + type.getName());
        }
        fromText.setAccessible(true);
        return Reflect.make(fromText, text);
    }

    private static boolean takesText(int modifiers, Class<?>[] types, boolean inJdk) {
        return (inJdk ? Modifier.isPublic(modifiers) : !Modifier.isPrivate(modifiers))
                && types.length == 1 && (types[0] == String.class || inJdk && types[0] == CharSequence.class);
    }
}
