package sojourner.insource;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** What must come of a call. */
final class Goal {
    /** An operator, or a word such as "within". */
    private final String kind;
    /** A pattern, a class, or "+-". */
    private final String subject;
    /** The value to compare with, the two bounds, or a predicate's arguments. */
    final Term operand;
    final String text;

    Goal(String kind, String subject, Term operand, String text) {
        this.kind = kind;
        this.subject = subject;
        this.operand = operand;
        this.text = text;
    }

    boolean expectsThrow() {
        return kind.equals("throws");
    }

    boolean forbidsAllocation() {
        return kind.equals("satisfies") && (subject.equals("NoAlloc") || subject.startsWith("gov.nasa.jpf.") && subject.endsWith(".NoAlloc"));
    }

    /** Refuses a goal that names something unknown, or that cannot apply to the method. */
    void check(Binder binder, Method method, Class<?> receiver) {
        int subjectAt = operand.offset + text.indexOf(subject, kind.length());
        if (expectsThrow()) {
            if (!subject.contains("*") && !Throwable.class.isAssignableFrom(binder.names.type(subject, subjectAt))) {
                throw new Malformed(subjectAt, "expects " + subject + " to be thrown, which is no Throwable", "Name an exception.");
            }
        } else if (forbidsAllocation() || kind.equals("noThrows")) {
            require(operand.parts.isEmpty(), "NoAlloc takes no arguments.");
        } else if (kind.equals("satisfies")) {
            Class<?> type = binder.names.type(subject, subjectAt);
            require(evaluator(type) != null || Predicate.class.isAssignableFrom(type) && operand.parts.isEmpty(), "Make " + subject + " implement gov.nasa.jpf.aprop.Predicate.");
            binder.constructor(type, new Term(Term.ARGUMENTS, subjectAt, ""));
            for (int i = 0; i < operand.count; i++) {
                binder.check(operand.pick(i), Object[].class, receiver);
            }
        } else {
            require(method.getReturnType() != void.class, "The method returns nothing; use noThrows, throws or satisfies.");
            checkValues(binder, method, receiver);
        }
    }

    private void checkValues(Binder binder, Method method, Class<?> receiver) {
        Class<?> returned = Binder.boxed(method.getReturnType());
        String mismatch = "The method returns " + method.getReturnType().getSimpleName() + ".";
        require(!kind.equals("within") || operand.count == 1, "Each bound is one number.");
        require(!kind.startsWith("<") && !kind.startsWith(">") || !returned.isArray() && !Iterable.class.isAssignableFrom(returned), mismatch);
        for (int i = 0; i < operand.count; i++) {
            for (Term value : operand.pick(i).parts) {
                Class<?> given = binder.typeOf(value, returned);
                boolean numbers = given != null && Number.class.isAssignableFrom(given)
                        && (Number.class.isAssignableFrom(returned) || returned.isAssignableFrom(given));
                require(numbers || !kind.equals("within") && binder.cost(value, method.getGenericReturnType()) < Binder.UNFIT, mismatch);
                binder.check(value, method.getGenericReturnType(), receiver);
            }
        }
        try {
            Pattern.compile(kind.equals("matches") ? subject : "");
        } catch (PatternSyntaxException wrong) {
            require(false, "Its pattern is no regular expression: " + wrong.getDescription() + ".");
        }
    }

    private void require(boolean holds, String advice) {
        if (!holds) {
            throw new Malformed(operand.offset, "cannot have the goal " + text, advice);
        }
    }

    /** Returns null if the call has met the goal, and else what there is to add, if only "". */
    String judge(Trial call) throws Throwable {
        switch (kind) {
            case "noThrows":
                return null; // a throw that no goal expects has failed the test already
            case "throws":
                return isExpected(call.thrown, call.binder.names) ? null : "";
            case "matches":
                return call.result != null && call.result.toString().matches(subject) ? null : "";
            case "satisfies":
                return forbidsAllocation() ? call.allocation : ask(call);
            case "within":
                return isWithin(call) ? null : "";
            default:
                return compares(call) ? null : "";
        }
    }

    private boolean isExpected(Throwable thrown, Names names) {
        if (thrown == null || !subject.contains("*")) {
            return thrown != null && names.type(subject, 0).isInstance(thrown);
        }
        for (Class<?> type = thrown.getClass(); type != Object.class; type = type.getSuperclass()) {
            if (Names.matches(subject, type.getName()) || Names.matches(subject, type.getSimpleName())) {
                return true;
            }
        }
        return false;
    }

    private boolean isWithin(Trial call) throws Throwable {
        Number low = (Number) value(call, 0, 0), high = (Number) value(call, 0, 1);
        if (low == null || high == null) {
            return false;
        }
        Integer above = Values.order(call.result, subject.isEmpty() ? low : Values.shifted(low, -1, high));
        Integer below = Values.order(call.result, subject.isEmpty() ? high : Values.shifted(low, 1, high));
        return above != null && below != null && above >= 0 && below <= 0;
    }

    /** == needs one member of its set, and the other operators need all. */
    private boolean compares(Trial call) throws Throwable {
        boolean any = kind.equals("==");
        for (int i = 0; i < operand.count; i++) {
            if (holds(call.result, value(call, i, 0)) == any) {
                return any;
            }
        }
        return !any;
    }

    private boolean holds(Object actual, Object expected) {
        if (kind.equals("==") || kind.equals("!=")) {
            return Values.same(actual, expected) == kind.equals("==");
        }
        Integer order = Values.order(actual, expected);
        return order != null && kind.contains(order < 0 ? "<" : order > 0 ? ">" : "=");
    }

    /** A whole number keeps its own type, in which it is exact. */
    private Object value(Trial call, int index, int part) throws Throwable {
        Term term = operand.pick(index).parts.get(part);
        Type returned = call.method.getGenericReturnType();
        Class<?> given = call.binder.typeOf(term, call.method.getReturnType());
        boolean converts = given != Integer.class && given != Long.class && call.binder.cost(term, returned) < Binder.UNFIT;
        return call.binder.make(term, converts ? returned : Object.class, call.receiver);
    }

    @SuppressWarnings("unchecked")
    private String ask(Trial call) throws Throwable {
        Class<?> type = call.binder.names.type(subject, 0);
        Object predicate = call.binder.construct(type, new Term(Term.ARGUMENTS, 0, ""), null);
        Method evaluate = evaluator(type);
        if (evaluate == null) {
            return ((Predicate<Object>) predicate).test(call.result) ? null : "";
        }
        evaluate.setAccessible(true);
        Object complaint = null;
        for (int i = 0; i < operand.count && complaint == null; i++) {
            Term arguments = new Term(Term.LIST, 0, "", operand.pick(i).parts);
            try {
                complaint = evaluate.invoke(predicate, call.result, call.binder.make(arguments, Object[].class, call.receiver));
            } catch (InvocationTargetException wrapped) {
                throw wrapped.getCause();
            }
        }
        return (String) complaint;
    }

    private static Method evaluator(Class<?> type) {
        try {
            Method evaluate = type.getMethod("evaluate", Object.class, Object[].class);
            return evaluate.getReturnType() == String.class ? evaluate : null;
        } catch (NoSuchMethodException absent) {
            return null;
        }
    }
}
