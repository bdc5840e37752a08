package sojourner.api;

import java.util.HashMap;
import java.util.Map;

/** The predicates of contracts that remember what they have seen. */
final class Predicates {
    private static final Map<String, Object> BY_USE = new HashMap<>();

    private Predicates() {}

    static synchronized Object first(Object predicate, String use) {
        BY_USE.putIfAbsent(use, predicate);
        return BY_USE.get(use);
    }
}
