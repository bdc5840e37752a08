package sojourner.driver;

import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads the records of a {@code @CsvSource}. */
final class Csv {
    private final Annotation source;
    private final String delimiter;
    private final char quote;
    private final boolean trims;
    private final String emptyValue;
    private final List<String> nullValues;
    private String text;
    private int at;

    Csv(Annotation source) {
        this.source = source;
        char single = (Character) Marks.value(source, "delimiter", '\0');
        String longer = (String) Marks.value(source, "delimiterString", "");
        delimiter = single != '\0' ? String.valueOf(single) : longer.isEmpty() ? "," : longer;
        quote = (Character) Marks.value(source, "quoteCharacter", '\'');
        trims = (Boolean) Marks.value(source, "ignoreLeadingAndTrailingWhitespace", true);
        emptyValue = (String) Marks.value(source, "emptyValue", "");
        nullValues = Arrays.asList((String[]) Marks.value(source, "nullValues", new String[0]));
    }

    List<Object[]> rows() {
        List<Object[]> rows = new ArrayList<>();
        for (String line : (String[]) Marks.value(source, "value", null)) {
            text = line;
            at = 0;
            rows.add(record(false));
        }
        text = (String) Marks.value(source, "textBlock", "");
        for (at = 0; at < text.length(); at++) {
            int end = text.indexOf('\n', at) < 0 ? text.length() : text.indexOf('\n', at);
            if (text.charAt(at) == '#' || text.substring(at, end).trim().isEmpty()) {
                at = end;
            } else {
                rows.add(record(true));
            }
        }
        boolean headed = (Boolean) Marks.value(source, "useHeadersInDisplayName", false);
        return headed && !rows.isEmpty() ? rows.subList(1, rows.size()) : rows;
    }

    private Object[] record(boolean endsWithLine) {
        List<String> fields = new ArrayList<>();
        while (true) {
            String field = field(endsWithLine);
            fields.add(nullValues.contains(field) ? null : field);
            if (!text.startsWith(delimiter, at)) {
                return fields.toArray();
            }
            at += delimiter.length();
        }
    }

    private String field(boolean endsWithLine) {
        int start = at;
        while (!endsField(endsWithLine) && text.charAt(at) <= ' ') {
            at++;
        }
        String quoted = !endsField(endsWithLine) && text.charAt(at) == quote ? quoted() : null;
        while (!endsField(endsWithLine)) {
            at++;
        }
        if (quoted != null) {
            return quoted.isEmpty() ? emptyValue : quoted;
        }
        String plain = trims ? text.substring(start, at).trim() : text.substring(start, at);
        return plain.isEmpty() ? null : plain;
    }

    private boolean endsField(boolean endsWithLine) {
        return at == text.length() || text.startsWith(delimiter, at) || endsWithLine && text.charAt(at) == '\n';
    }

    /** Reads from an opening quote. If text follows the closing one, the field was not quoted after all. */
    private String quoted() {
        StringBuilder value = new StringBuilder();
        for (at++; at < text.length(); at++) {
            if (text.charAt(at) == quote) {
                int next = at + 1;
                if (next < text.length() && text.charAt(next) == quote) {
                    at++;
                } else {
                    return closesField(next) ? value.toString() : null;
                }
            }
            value.append(text.charAt(at));
        }
        return value.toString();
    }

    private boolean closesField(int from) {
        for (int i = from; i < text.length() && !text.startsWith(delimiter, i) && text.charAt(i) != '\n'; i++) {
            if (text.charAt(i) > ' ') {
                return false;
            }
        }
        return true;
    }
}
