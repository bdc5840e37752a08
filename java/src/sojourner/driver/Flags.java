package sojourner.driver;

import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Spells the elements of a {@code @ModelCheck} as flags of the search. */
final class Flags {
    static final String MODEL_CHECK = "sojourner.junit.ModelCheck";

    private Flags() {}

    /** Returns null unless something is marked. */
    static String[] of(Marks marks, String[] inherited) {
        if (!marks.has(MODEL_CHECK)) {
            return inherited;
        }
        Annotation marking = marks.get(MODEL_CHECK);
        List<String> flags = new ArrayList<>();
        String[][] names = {{"timeLimit", "--time-limit="}, {"memoryLimit", "--memory-limit="}, {"workers", "--workers="}, {"races", "--races="}, {"livelock", "--livelock="}};
        for (String[] name : names) {
            String value = Marks.value(marking, name[0], "").toString();
            if (!value.isEmpty() && !value.equals("0") && !value.equals("false")) {
                flags.add(name[1].concat(value));
            }
        }
        Collections.addAll(flags, (String[]) Marks.value(marking, "options", null));
        return flags.toArray(new String[0]);
    }
}
