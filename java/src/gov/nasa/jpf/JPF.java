package gov.nasa.jpf;

import java.util.List;

/** How a search that a {@code TestJPF} test asked for has ended. It cannot start one. */
public class JPF {
    private final List<String> errors;

    /** Describes a search that found a violation of a property, or none if that is empty. */
    public JPF(String property) {
        errors = property.isEmpty() ? List.of() : List.of(property);
    }

    /** Tells whether the search found a violation. */
    public boolean foundErrors() {
        return !errors.isEmpty();
    }

    /** Names the property that was violated as the test expected, if any was. */
    public List<String> getSearchErrors() {
        return errors;
    }
}
