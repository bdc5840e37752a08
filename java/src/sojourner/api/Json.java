package sojourner.api;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** Builds an object graph from JSON, led by the types of its fields. A null type skips a value. */
public final class Json {
    private final JsonText text;

    private Json(String json) {
        text = new JsonText(json);
    }

    /** Builds the value that the whole text describes. */
    public static Object build(Class<?> type, String json) {
        Json reader = new Json(json);
        try {
            Object value = reader.value(type, "");
            if (reader.text.peek() >= 0) {
                throw reader.text.mistake("expected the end");
            }
            return value;
        } catch (ReflectiveOperationException failure) {
            throw new IllegalArgumentException("cannot build a " + type.getName() + " from JSON", failure);
        }
    }

    private Object value(Class<?> type, String field) throws ReflectiveOperationException {
        if (text.takes('{')) {
            return object(type);
        }
        if (text.takes('[')) {
            return array(type, field);
        }
        if (text.atString()) {
            return convert(text.string(), type);
        }
        String word = text.word();
        if (text.takes('(')) {
            return generated(word, type, field);
        }
        if (word.equals("true") || word.equals("false")) {
            return convert(word.equals("true"), type);
        }
        return convert(word.equals("null") ? null : text.number(word), type);
    }

    private Object object(Class<?> type) throws ReflectiveOperationException {
        if (type != null && Modifier.isAbstract(type.getModifiers())) { // as arrays and primitives are
            throw text.mistake("an object for a " + type.getTypeName());
        }
        Object object = type == null ? null : allocate(type);
        for (boolean first = true; text.continues(first, '}'); first = false) {
            String name = text.string();
            text.expect(':');
            Field field = instanceField(type, name);
            Object value = value(field == null ? null : field.getType(), name);
            if (field != null) {
                field.setAccessible(true);
                field.set(object, value);
            }
        }
        return object;
    }

    private Object array(Class<?> type, String field) throws ReflectiveOperationException {
        if (type != null && !type.isArray()) {
            throw text.mistake("an array for a " + type.getTypeName());
        }
        List<Object> elements = new ArrayList<>();
        while (text.continues(elements.isEmpty(), ']')) {
            elements.add(value(type == null ? null : type.getComponentType(), field));
        }
        Object array = type == null ? null : Array.newInstance(type.getComponentType(), elements.size());
        for (int i = 0; array != null && i < elements.size(); i++) {
            Array.set(array, i, elements.get(i));
        }
        return array;
    }

    private Object generated(String generator, Class<?> type, String field) {
        List<Number> args = new ArrayList<>();
        while (text.continues(args.isEmpty(), ')')) {
            args.add(text.number(text.word()));
        }
        Object chosen = type == null ? null : JsonGenerators.choose(generator, args, field);
        if (chosen == null && type != null) {
            throw text.mistake("no generator " + generator + " that takes " + args);
        }
        return convert(chosen, type);
    }

    private Object convert(Object value, Class<?> type) {
        Object narrowed = value instanceof Number ? narrow((Number) value, type) : null;
        if (narrowed != null) {
            return narrowed;
        }
        if (type == null || type.isInstance(value) || value == null && !type.isPrimitive()
                || value instanceof Boolean && type == boolean.class) {
            return value;
        }
        if (value instanceof String && (type == char.class || type == Character.class) && ((String) value).length() == 1) {
            return ((String) value).charAt(0);
        }
        throw text.mistake(value + " for a " + type.getTypeName());
    }

    private static Object narrow(Number number, Class<?> type) {
        if (type == byte.class || type == Byte.class) {
            return number.byteValue();
        }
        if (type == short.class || type == Short.class) {
            return number.shortValue();
        }
        if (type == int.class || type == Integer.class) {
            return number.intValue();
        }
        if (type == long.class || type == Long.class) {
            return number.longValue();
        }
        if (type == float.class || type == Float.class) {
            return number.floatValue();
        }
        if (type == double.class || type == Double.class) {
            return number.doubleValue();
        }
        return null;
    }

    private static Field instanceField(Class<?> type, String name) {
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                if (field.getName().equals(name) && !Modifier.isStatic(field.getModifiers())) {
                    return field;
                }
            }
        }
        return null;
    }

    private static Object allocate(Class<?> type) throws ReflectiveOperationException {
        Field unsafe = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
        unsafe.setAccessible(true);
        return unsafe.getType().getMethod("allocateInstance", Class.class).invoke(unsafe.get(null), type);
    }
}
