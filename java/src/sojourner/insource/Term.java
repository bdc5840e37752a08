package sojourner.insource;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** A part of a specification. It stands for {@link #count} plain terms, which hold no alternatives. */
final class Term {
    static final int NUMBER = 0, STRING = 1, NAME = 2, NEW = 3, LIST = 4, ARGUMENTS = 5, SET = 6;
    /** The most tests that a specification may stand for, and the most values that a goal may. */
    static final int LIMIT = 10_000;

    final int kind, offset;
    /** A literal's or a name's, or the class of a NEW. */
    final String text;
    /** The members of a SET, and else the factors of a product. Those of a literal are joined as text. */
    final List<Term> parts;
    /** It stops growing just past the limit. */
    final int count;

    Term(int kind, int offset, String text, List<Term> parts) {
        this.kind = kind;
        this.offset = offset;
        this.text = text;
        this.parts = parts;
        int total = kind == SET ? 0 : 1;
        for (Term part : parts) {
            total = Math.min(kind == SET ? total + part.count : total * part.count, LIMIT + 1);
        }
        count = total;
    }

    Term(int kind, int offset, String text) {
        this(kind, offset, text, List.of());
    }

    /** Returns one of the plain terms. The last factor varies fastest. */
    Term pick(int index) {
        if (kind == SET) {
            int member = 0;
            while (index >= parts.get(member).count) {
                index -= parts.get(member++).count;
            }
            return parts.get(member).pick(index);
        }
        List<Term> picked = new ArrayList<>();
        StringBuilder joined = new StringBuilder(text);
        int stride = count;
        for (Term part : parts) {
            stride /= part.count;
            Term factor = part.pick(index / stride % part.count);
            if (kind <= STRING) {
                joined.append(factor.text);
            } else {
                picked.add(factor);
            }
        }
        return new Term(kind, offset, joined.toString(), picked);
    }

    /** Returns a plain NUMBER in the type that Java would give it, but that a large one needs no L. */
    Number number() {
        String digits = text.toLowerCase(java.util.Locale.ROOT);
        boolean hex = digits.contains("x"), isLong = digits.endsWith("l");
        try {
            if (hex || digits.chars().noneMatch(c -> ".efd".indexOf(c) >= 0)) {
                BigInteger whole = new BigInteger(digits.replace("0x", "").replace("l", ""), hex ? 16 : 10);
                int spare = hex && whole.signum() > 0 ? 1 : 0; // as in Java, 0xFFFFFFFF is -1
                if (!isLong && whole.bitLength() < Integer.SIZE + spare) {
                    return whole.intValue();
                } else if (whole.bitLength() < Long.SIZE + spare) {
                    return whole.longValue();
                }
            } else {
                Number real = digits.endsWith("f") ? (Number) Float.valueOf(digits) : (Number) Double.valueOf(digits);
                if (!Double.isInfinite(real.doubleValue())) {
                    return real;
                }
            }
        } catch (NumberFormatException fractionWithL) {
            // refused below
        }
        throw new Malformed(offset, "has the number " + text + ", which no Java type holds", "Write one that fits a long or a double.");
    }

    /** Writes a plain term. */
    @Override
    public String toString() {
        if (kind <= NAME) {
            return kind == NUMBER ? number().toString() : kind == STRING ? Values.show(text) : text;
        }
        StringJoiner all = new StringJoiner(",", kind == LIST ? "{" : kind == NEW ? "new " + text + "(" : "(", kind == LIST ? "}" : ")");
        for (Term part : parts) {
            all.add(part.toString());
        }
        return all.toString();
    }
}
