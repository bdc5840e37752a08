package sojourner.api;

/** The tokens of a JSON text. A string may also stand in single quotes. */
final class JsonText {
    private static final String ESCAPES = "\"'\\/bfnrt";
    private static final String ESCAPED = "\"'\\/\b\f\n\r\t";

    private final String text;
    private int at;

    JsonText(String text) {
        this.text = text;
    }

    IllegalArgumentException mistake(String what) {
        return new IllegalArgumentException(what + " at offset " + at + " of the JSON text");
    }

    /** Returns the first character of the next token, or -1 at the end. */
    int peek() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
        return at < text.length() ? text.charAt(at) : -1;
    }

    boolean takes(char mark) {
        boolean found = peek() == mark;
        at += found ? 1 : 0;
        return found;
    }

    void expect(char mark) {
        if (!takes(mark)) {
            throw mistake("expected " + mark);
        }
    }

    /** Tells whether a list has another item, and takes the comma before it or else the closing mark. */
    boolean continues(boolean first, char closing) {
        if (takes(closing)) {
            return false;
        }
        if (!first) {
            expect(',');
        }
        return true;
    }

    boolean atString() {
        return peek() == '"' || peek() == '\'';
    }

    String string() {
        if (!atString()) {
            throw mistake("expected a string");
        }
        StringBuilder value = new StringBuilder();
        for (char quote = next(), c = next(); c != quote; c = next()) {
            value.append(c == '\\' ? escaped() : c);
        }
        return value.toString();
    }

    private char escaped() {
        char letter = next();
        if (ESCAPES.indexOf(letter) >= 0) {
            return ESCAPED.charAt(ESCAPES.indexOf(letter));
        }
        int unit = 0;
        for (int i = 0; i < 4; i++) {
            int digit = letter == 'u' ? Character.digit(next(), 16) : -1;
            if (digit < 0) {
                throw mistake("a bad escape");
            }
            unit = unit * 16 + digit;
        }
        return (char) unit;
    }

    private char next() {
        if (at == text.length()) {
            throw mistake("an unclosed string");
        }
        return text.charAt(at++);
    }

    /** Takes a number or a name. */
    String word() {
        peek();
        int start = at;
        while (at < text.length() && (Character.isLetterOrDigit(text.charAt(at)) || "+-.".indexOf(text.charAt(at)) >= 0)) {
            at++;
        }
        if (at == start) {
            throw mistake("expected a value");
        }
        return text.substring(start, at);
    }

    /** Reads a word as a Long if it is a whole number, which a double might round, and else as a Double. */
    Number number(String word) {
        try {
            if (word.indexOf('.') < 0 && word.indexOf('e') < 0 && word.indexOf('E') < 0) {
                return Long.valueOf(word);
            }
            return Double.valueOf(word);
        } catch (NumberFormatException malformed) {
            throw mistake("expected a number, not " + word + ",");
        }
    }
}
