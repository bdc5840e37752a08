package sojourner.junit;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** A test case of the XML that {@code sojourner test} writes. */
final class Outcome {
    private static final Pattern FRAME = Pattern.compile("\tat ([^(]*)\\.([^.(]*)\\((.*?)(?::(\\d+))?\\)");

    final String name;
    /** The element that tells of it: "failure", "error" or "skipped"; "" for a proof. */
    final String kind;
    final String message;
    final String report;
    /** Titled stacks, with a blank line between them. */
    private final String stacks;

    private Outcome(Element testCase) {
        name = testCase.getAttribute("name");
        Element detail = child(testCase, "failure", "error", "skipped");
        kind = detail == null ? "" : detail.getTagName();
        message = detail == null ? "" : detail.getAttribute("message");
        report = detail == null ? "" : detail.getTextContent();
        stacks = child(testCase, "system-err") == null ? "" : child(testCase, "system-err").getTextContent();
    }

    private static Element child(Element parent, String... tags) {
        for (String tag : tags) {
            if (parent.getElementsByTagName(tag).getLength() > 0) {
                return (Element) parent.getElementsByTagName(tag).item(0);
            }
        }
        return null;
    }

    /** Leaves out the test's overloads, and its namesakes in nested classes. */
    static List<Outcome> read(Path file, Class<?> type, Method test) throws IOException {
        NodeList cases;
        try {
            cases = DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().parse(file.toFile()).getElementsByTagName("testcase");
        } catch (ParserConfigurationException | SAXException damaged) {
            throw new IOException("cannot read the results of sojourner test", damaged);
        }
        String signature = Arrays.stream(test.getParameterTypes()).map(Class::getTypeName).collect(Collectors.joining(", ", test.getName() + "(", ")"));
        List<Outcome> all = new ArrayList<>();
        List<Outcome> named = new ArrayList<>();
        List<Outcome> signed = new ArrayList<>();
        for (int i = 0; i < cases.getLength(); i++) {
            Element testCase = (Element) cases.item(i);
            Outcome outcome = new Outcome(testCase);
            if (!outcome.kind.isEmpty()) { // what kept the test from being listed is never a proof
                all.add(outcome);
            }
            if (testCase.getAttribute("classname").equals(type.getName())) {
                if (outcome.name.startsWith(signature)) {
                    signed.add(outcome);
                } else if (outcome.name.equals(test.getName()) || outcome.name.startsWith(test.getName() + "[")) {
                    named.add(outcome);
                }
            }
        }
        return !signed.isEmpty() ? signed : !named.isEmpty() ? named : all;
    }

    /** Its stack is where the execution failed. The blocked threads and the key steps are suppressed in it, for an IDE to link. */
    AssertionError asFailure(String text) {
        AssertionError failure = new AssertionError(text);
        String[] parts = stacks.isEmpty() ? new String[0] : stacks.split("\n\n");
        for (int i = 0; i < parts.length; i++) {
            Throwable part = i == 0 ? failure : new Step(parts[i].lines().findFirst().orElse(""));
            List<StackTraceElement> frames = new ArrayList<>();
            for (Matcher frame = FRAME.matcher(parts[i]); frame.find(); ) {
                frames.add(new StackTraceElement(frame.group(1), frame.group(2), frame.group(3), frame.group(4) == null ? -1 : Integer.parseInt(frame.group(4))));
            }
            part.setStackTrace(frames.toArray(new StackTraceElement[0]));
            if (part != failure) {
                failure.addSuppressed(part);
            }
        }
        return failure;
    }

    private static final class Step extends Throwable {
        private static final long serialVersionUID = 1;

        Step(String what) {
            super(what);
        }

        @Override
        public String toString() {
            return getMessage();
        }
    }
}
