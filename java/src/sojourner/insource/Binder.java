package sojourner.insource;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.StringJoiner;

/** Fits plain terms to Java's types, without running the program's code, and makes their values. */
final class Binder {
    /** The cost of what does not fit. Of several constructors, the cheapest is chosen. */
    static final int UNFIT = 1 << 20;
    private static final int SUBTYPE = 8, NARROWED = 10;
    /** Each widens to those after it. */
    private static final List<Class<?>> NUMBERS = List.of(Byte.class, Short.class, Integer.class, Long.class, Float.class, Double.class);

    final Names names;

    Binder(Method method) {
        names = new Names(method);
    }

    /** Checks what {@link #cost} leaves out. The receiver's class is null where there is no receiver. */
    void check(Term term, Type wanted, Class<?> receiver) {
        if (term.kind == Term.NEW) {
            checkCall(constructor(names.type(term.text, term.offset), term), term, receiver);
        } else if (term.kind == Term.NAME && !isKeyword(term)) {
            Field field = names.field(term, raw(wanted));
            if (!Modifier.isStatic(field.getModifiers()) && (receiver == null || !field.getDeclaringClass().isAssignableFrom(receiver))) {
                throw new Malformed(term.offset, "names the field " + term.text + " where there is no object to have it", "Name a static field.");
            }
        } else {
            for (Term element : term.parts) {
                check(element, elementOf(wanted), receiver);
            }
        }
    }

    void checkCall(Executable target, Term arguments, Class<?> receiver) {
        List<Term> terms = packed(target, arguments);
        if (cost(terms, target) >= UNFIT) {
            throw new Malformed(arguments.offset, "passes " + arguments + ", which does not fit " + signature(target), "Give one value of the right type for each parameter.");
        }
        for (int i = 0; i < terms.size(); i++) {
            check(terms.get(i), parameters(target)[i], receiver);
        }
    }

    Constructor<?> constructor(Class<?> type, Term arguments) {
        if (Modifier.isAbstract(type.getModifiers()) || type.isEnum()) {
            throw new Malformed(arguments.offset, "needs a new " + type.getSimpleName() + ", which cannot be made", "Use a class that is neither abstract nor an enum.");
        }
        Constructor<?> best = null;
        int least = UNFIT;
        Malformed unknown = null;
        StringJoiner all = new StringJoiner(", ", "It has ", ".").setEmptyValue("It has none that is public.");
        for (Constructor<?> each : type.getModule().isNamed() ? type.getConstructors() : type.getDeclaredConstructors()) {
            all.add(signature(each));
            try {
                int cost = each.isSynthetic() ? UNFIT : cost(packed(each, arguments), each);
                if (cost < least || cost == least && best != null && each.toString().compareTo(best.toString()) < 0) {
                    best = each;
                    least = cost;
                }
            } catch (Malformed mistake) { // the name may be a constant of another constructor's enum
                unknown = mistake;
            }
        }
        if (best == null) {
            Term shown = new Term(Term.ARGUMENTS, 0, "", arguments.parts);
            throw unknown != null ? unknown : new Malformed(arguments.offset, "needs a constructor of " + type.getSimpleName() + " that takes " + shown, all.toString());
        }
        return best;
    }

    static String signature(Executable target) {
        StringJoiner all = new StringJoiner(", ", (target instanceof Method ? target.getName() : target.getDeclaringClass().getSimpleName()) + "(", ")");
        for (Class<?> parameter : target.getParameterTypes()) {
            all.add(parameter.getSimpleName());
        }
        return all.toString();
    }

    /** Gathers the variable arguments into a list, unless they are one already. */
    private List<Term> packed(Executable target, Term arguments) {
        List<Term> given = arguments.parts;
        int fixed = target.getParameterCount() - 1;
        if (!target.isVarArgs() || given.size() < fixed) {
            return given;
        }
        List<Term> terms = new ArrayList<>(given.subList(0, fixed));
        terms.add(new Term(Term.LIST, arguments.offset, "", given.subList(fixed, given.size())));
        boolean single = given.size() == fixed + 1 && !raw(elementOf(parameters(target)[fixed])).isEnum();
        return cost(terms, target) >= UNFIT || single && cost(given, target) < UNFIT ? given : terms;
    }

    private int cost(List<Term> terms, Executable target) {
        int total = terms.size() != target.getParameterCount() ? UNFIT : target.isVarArgs() ? NARROWED : 0;
        for (int i = 0; i < terms.size() && total < UNFIT; i++) {
            total += cost(terms.get(i), parameters(target)[i]);
        }
        return total;
    }

    int cost(Term term, Type wanted) {
        Class<?> type = raw(wanted), boxed = boxed(type);
        if (term.kind == Term.LIST) {
            int worst = type.isArray() || collection(type) != null ? 0 : UNFIT;
            for (int i = 0; i < term.parts.size() && worst < UNFIT; i++) {
                worst = Math.max(worst, cost(term.parts.get(i), elementOf(wanted)));
            }
            return worst + (type == Object.class ? SUBTYPE : 0);
        }
        Class<?> given = typeOf(term, type);
        if (given == null) {
            return type.isPrimitive() ? UNFIT : 0;
        } else if (boxed.isAssignableFrom(given)) {
            return boxed == given ? 0 : type == Object.class ? SUBTYPE + 1 : SUBTYPE;
        } else if (NUMBERS.contains(given) && NUMBERS.indexOf(given) < NUMBERS.indexOf(boxed)) {
            return NUMBERS.indexOf(boxed) - NUMBERS.indexOf(given);
        } else if (term.kind == Term.NUMBER && NUMBERS.contains(boxed)) {
            Number number = term.number();
            boolean fits = boxed == Float.class ? Float.isFinite(number.floatValue())
                    : given == Integer.class && number.intValue() == converted(number, boxed).intValue();
            return fits ? NARROWED : UNFIT;
        }
        return term.kind == Term.STRING && boxed == Character.class && term.text.length() == 1 ? NARROWED : UNFIT;
    }

    /** Returns a term's own type, boxed, or null for null. */
    Class<?> typeOf(Term term, Class<?> wanted) {
        switch (term.kind) {
            case Term.NUMBER:
                return term.number().getClass();
            case Term.STRING:
                return String.class;
            case Term.NEW:
                return names.type(term.text, term.offset);
            case Term.LIST:
                return List.class;
            default:
                return term.text.equals("null") ? null : isKeyword(term) ? Boolean.class : boxed(names.field(term, wanted).getType());
        }
    }

    Object[] makeAll(Executable target, Term arguments, Object receiver) throws Throwable {
        List<Term> terms = packed(target, arguments);
        Object[] values = new Object[terms.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = make(terms.get(i), parameters(target)[i], receiver);
        }
        return values;
    }

    Object construct(Class<?> type, Term arguments, Object receiver) throws Throwable {
        Constructor<?> constructor = constructor(type, arguments);
        constructor.setAccessible(true);
        try {
            return constructor.newInstance(makeAll(constructor, arguments, receiver));
        } catch (InvocationTargetException wrapped) {
            throw wrapped.getCause();
        }
    }

    Object make(Term term, Type wanted, Object receiver) throws Throwable {
        Class<?> type = raw(wanted), boxed = boxed(type);
        Object value;
        if (term.kind == Term.LIST) {
            return makeList(term.parts, wanted, receiver);
        } else if (term.kind == Term.STRING) {
            value = boxed == Character.class ? (Object) term.text.charAt(0) : term.text.intern();
        } else if (term.kind == Term.NUMBER) {
            value = term.number();
        } else if (term.kind == Term.NEW) {
            value = construct(names.type(term.text, term.offset), term, receiver);
        } else if (isKeyword(term)) {
            value = term.text.equals("null") ? null : Boolean.valueOf(term.text);
        } else {
            Field field = names.field(term, type);
            field.setAccessible(true);
            value = field.get(receiver);
        }
        return value != null && NUMBERS.contains(boxed) && value.getClass() != boxed ? converted((Number) value, boxed) : value;
    }

    private Object makeList(List<Term> terms, Type wanted, Object receiver) throws Throwable {
        Class<?> type = raw(wanted);
        Collection<Object> all = collection(type);
        Object array = all == null ? Array.newInstance(type.getComponentType(), terms.size()) : null;
        for (int i = 0; i < terms.size(); i++) {
            Object element = make(terms.get(i), elementOf(wanted), receiver);
            if (all == null) {
                Array.set(array, i, element);
            } else {
                all.add(element);
            }
        }
        return all == null ? array : all;
    }

    private static Collection<Object> collection(Class<?> type) {
        return type.isAssignableFrom(ArrayList.class) ? new ArrayList<>()
                : type.isAssignableFrom(LinkedHashSet.class) ? new LinkedHashSet<>()
                : type.isAssignableFrom(LinkedList.class) ? new LinkedList<>() : null;
    }

    private static Number converted(Number number, Class<?> type) {
        Number[] all = {number.byteValue(), number.shortValue(), number.intValue(), number.longValue(), number.floatValue(), number.doubleValue()};
        return all[NUMBERS.indexOf(type)];
    }

    private static boolean isKeyword(Term name) {
        return name.text.equals("null") || name.text.equals("true") || name.text.equals("false");
    }

    /** The generic types leave out the parameters that the compiler adds. */
    private static Type[] parameters(Executable target) {
        Type[] generic = target.getGenericParameterTypes();
        return generic.length == target.getParameterCount() ? generic : target.getParameterTypes();
    }

    static Class<?> boxed(Class<?> type) {
        return type.isPrimitive() ? MethodType.methodType(type).wrap().returnType() : type;
    }

    private static Type elementOf(Type type) {
        if (type instanceof GenericArrayType) {
            return ((GenericArrayType) type).getGenericComponentType();
        } else if (type instanceof ParameterizedType && ((ParameterizedType) type).getActualTypeArguments().length > 0) {
            return ((ParameterizedType) type).getActualTypeArguments()[0];
        }
        return raw(type).isArray() ? raw(type).getComponentType() : Object.class;
    }

    private static Class<?> raw(Type type) {
        if (type instanceof Class) {
            return (Class<?>) type;
        } else if (type instanceof ParameterizedType) {
            return raw(((ParameterizedType) type).getRawType());
        } else if (type instanceof GenericArrayType) {
            return Array.newInstance(raw(elementOf(type)), 0).getClass();
        }
        return raw(type instanceof WildcardType ? ((WildcardType) type).getUpperBounds()[0] : ((TypeVariable<?>) type).getBounds()[0]);
    }
}
