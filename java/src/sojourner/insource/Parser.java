package sojourner.insource;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a specification. It accepts what internal/insource does, and a test holds the two together. */
final class Parser {
    private static final int MAX_DEPTH = 16;
    private static final String DIGITS = "(?:[0-9]|\\[(?:[0-9](?:-[0-9])?+)++\\])";
    /** The groups are in the order of the kinds of term, and punctuation is last. */
    private static final Pattern TOKEN = Pattern.compile(
            "([-+]?(?:0[xX][0-9a-fA-F]+[lL]?|(?:@++(?:\\.@*+)?|\\.@++)(?:[eE][-+]?@++)?[lLfFdD]?))".replace("@", DIGITS)
                    + "|('(?:[^'\\\\]|\\\\.)*+')|([\\pL_$*][\\pL0-9_$*.]*)|(\\+-|[=!<>]=|[<>(){}|,.#])|[ \\t\\r\\n]+",
            Pattern.DOTALL);
    private static final int PUNCTUATION = Term.NAME + 1, END = -1;
    private static final List<String> COMPARISONS = List.of("==", "!=", "<", "<=", ">", ">=");
    private static final List<String> WORDS = List.of("matches", "within", "throws", "noThrows", "satisfies", "this");
    private static final String FORM = "Write [this(ARGUMENTS).](ARGUMENTS) [GOAL, ...], as in \"this(2).(1|2, 'a') == 3\".";

    /** The constructor's arguments, or null if none are given. */
    final Term receivers;
    /** The product of the constructor's arguments and the method's. */
    final Term calls;
    final List<Goal> goals = new ArrayList<>();

    private final String source;
    private final List<Term> tokens = new ArrayList<>();
    private int next;

    Parser(String source) {
        this.source = source;
        split();
        List<Term> made = new ArrayList<>(), passed = new ArrayList<>();
        if (peek().text.equals("this")) {
            do {
                expect("this");
                made.add(arguments());
            } while (take("|"));
            expect(".");
        }
        do {
            passed.add(arguments());
        } while (take("|"));
        receivers = made.isEmpty() ? null : new Term(Term.SET, 0, "", made);
        Term first = receivers == null ? new Term(Term.ARGUMENTS, 0, "") : receivers;
        calls = new Term(Term.ARGUMENTS, 0, "", List.of(first, new Term(Term.SET, 0, "", passed)));
        if (peek().kind != END) {
            do {
                goals.add(goal());
            } while (take(","));
        }
        if (peek().kind != END) {
            throw unexpected("a comma or the end");
        }
        bound(calls);
        for (Goal goal : goals) {
            bound(goal.operand);
        }
    }

    private static void bound(Term term) {
        if (term.count > Term.LIMIT) {
            throw new Malformed(term.offset, "expands to more than 10,000 cases", "Use fewer alternatives, or a loop over Verify.getInt.");
        }
    }

    private void split() {
        Matcher matcher = TOKEN.matcher(source);
        for (int at = 0, depth = 0; at < source.length(); at = matcher.end()) {
            if (!matcher.region(at, source.length()).lookingAt()) {
                String fault = source.charAt(at) == '\'' ? "a string that never ends" : String.format("a stray U+%04X", source.codePointAt(at));
                throw new Malformed(at, "does not parse: it has " + fault, FORM);
            }
            String text = matcher.group();
            depth += text.equals("(") || text.equals("{") ? 1 : text.equals(")") || text.equals("}") ? -1 : 0;
            if (depth > MAX_DEPTH) {
                throw new Malformed(at, "nests more than " + MAX_DEPTH + " deep", "Keep the value in a field, and name that.");
            }
            for (int kind = 0; kind <= PUNCTUATION; kind++) {
                if (matcher.start(kind + 1) >= 0) {
                    tokens.add(new Term(kind, at, text));
                }
            }
        }
        tokens.add(new Term(END, source.length(), ""));
    }

    private Goal goal() {
        Term word = peek();
        List<Term> parts = new ArrayList<>();
        String subject = "";
        if (COMPARISONS.contains(word.text) && take(word.text)) {
            parts.add(set());
        } else if (take("within")) {
            parts.add(limit());
            if (take("+-")) {
                subject = "+-";
            } else {
                expect(",");
            }
            parts.add(limit());
        } else if (take("matches")) {
            subject = unquoted(expect(Term.STRING, "a pattern in single quotes"));
        } else if (take("throws")) {
            subject = expect(Term.NAME, "a class").text;
        } else if (take("satisfies")) {
            subject = expect(Term.NAME, "a class").text;
            parts = peek().text.equals("(") ? arguments().parts : parts;
        } else if (!take("noThrows")) {
            throw unexpected("a goal");
        }
        String text = source.substring(word.offset, peek().offset).trim();
        return new Goal(word.text, subject, new Term(Term.ARGUMENTS, word.offset, "", parts), text);
    }

    private Term limit() {
        return peek().kind == Term.NUMBER ? value() : expect(Term.NAME, "a number or a field");
    }

    private Term arguments() {
        return enclosed(Term.ARGUMENTS, peek().offset, "", "(", ")");
    }

    private Term enclosed(int kind, int offset, String text, String open, String close) {
        List<Term> parts = new ArrayList<>();
        expect(open);
        if (!take(close)) {
            do {
                parts.add(set());
            } while (take(","));
            expect(close);
        }
        return new Term(kind, offset, text, parts);
    }

    private Term set() {
        List<Term> members = new ArrayList<>();
        do {
            members.add(value());
        } while (take("|"));
        return new Term(Term.SET, members.get(0).offset, "", members);
    }

    private Term value() {
        Term token = peek();
        if (token.kind == Term.NUMBER) {
            return expanded(tokens.get(next++), token.text);
        } else if (token.kind == Term.STRING) {
            return new Term(Term.STRING, token.offset, unquoted(tokens.get(next++)).replaceAll("\\\\(['\\\\])", "$1"));
        } else if (take("#")) {
            Term pattern = expect(Term.STRING, "a string");
            return expanded(pattern, unquoted(pattern));
        } else if (take("new")) {
            Term type = expect(Term.NAME, "a class");
            return enclosed(Term.NEW, type.offset, type.text, "(", ")");
        } else if (token.text.equals("{")) {
            return enclosed(Term.LIST, token.offset, "", "{", "}");
        }
        return expect(Term.NAME, "a value");
    }

    /** Reads the alternatives in a literal: [024] and [0-3] are one character each, and {@code <a|bc>} any text. */
    private static Term expanded(Term token, String text) {
        List<Term> factors = new ArrayList<>();
        for (int at = 0; at < text.length(); at++) {
            List<Term> members = new ArrayList<>();
            char first = text.charAt(at);
            if (first == '[' || first == '<') {
                int end = text.indexOf(first == '[' ? ']' : '>', at);
                if (end > at + 1) {
                    String inside = text.substring(at + 1, end);
                    for (String member : first == '[' ? characters(inside) : List.of(inside.split("\\|", -1))) {
                        members.add(new Term(Term.STRING, token.offset, member));
                    }
                }
                at = end;
            } else {
                members.add(new Term(Term.STRING, token.offset, String.valueOf(text.charAt(first == '\\' && at + 1 < text.length() ? ++at : at))));
            }
            if (members.isEmpty()) {
                throw new Malformed(token.offset, "has alternatives that are empty or not closed", "Write [024], [0-3] or <a|b>, and \\[ or \\< for the character itself.");
            }
            factors.add(new Term(Term.SET, token.offset, "", members));
        }
        return new Term(token.kind, token.offset, "", factors);
    }

    /** Returns none if a range runs backwards, and stops listing past the limit. */
    private static List<String> characters(String ranges) {
        List<String> all = new ArrayList<>();
        int[] points = ranges.codePoints().toArray();
        for (int at = 0; at < points.length; at++) {
            int low = points[at];
            at += at + 2 < points.length && points[at + 1] == '-' ? 2 : 0;
            if (points[at] < low) {
                return List.of();
            }
            for (int point = low; point <= points[at] && all.size() <= Term.LIMIT; point++) {
                all.add(Character.toString(point));
            }
        }
        return all;
    }

    private static String unquoted(Term string) {
        return string.text.substring(1, string.text.length() - 1);
    }

    private Term peek() {
        return tokens.get(next);
    }

    private boolean take(String text) {
        boolean found = peek().text.equals(text);
        next += found ? 1 : 0;
        return found;
    }

    private void expect(String text) {
        if (!take(text)) {
            throw unexpected('"' + text + '"');
        }
    }

    private Term expect(int kind, String wanted) {
        if (peek().kind != kind) {
            throw unexpected(wanted);
        }
        return tokens.get(next++);
    }

    private Malformed unexpected(String wanted) {
        Term found = peek();
        String advice = found.kind == Term.NAME && !WORDS.contains(found.text) ? Names.suggest(found.text, WORDS, FORM) : FORM;
        return new Malformed(found.offset, "does not parse: it " + (found.kind == END ? "ends" : "has " + found.text) + " where " + wanted + " belongs", advice);
    }
}
