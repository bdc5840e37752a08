package sojourner.driver;

/** A test that discovery has found. */
final class Case {
    final String type;
    final String method;
    /** The method's name, with its parameter types if it is overloaded. */
    String name;
    /** Why the test is disabled, or null. */
    String skip;
    /** A feature that the test needs and we do not honour, or null. */
    String lacking;
    Step body;
    /** What the search of a {@code TestJPF} test runs: the method alone, on a new instance. */
    Step searched;

    Case(String type, String method, Step body) {
        this.type = type;
        this.method = method;
        this.name = method;
        this.body = body;
    }

    /** Stands for a class whose tests cannot be listed. */
    static Case wholeClass(String type, Step body) {
        Case whole = new Case(type, "", body);
        whole.name = "initializationError";
        return whole;
    }

    /** Stands for a class whose tests cannot be listed because of a feature that we lack. */
    static Case lacking(Class<?> type, String feature) {
        Case whole = wholeClass(type.getName(), null);
        whole.lacking = feature;
        return whole;
    }
}
