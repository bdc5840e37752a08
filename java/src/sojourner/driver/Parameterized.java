package sojourner.driver;

import java.lang.annotation.Annotation;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.text.MessageFormat;
import java.util.ArrayList;
import java.util.List;

/** What JUnit 4's {@code Parameterized} runner adds to the plain one. */
final class Parameterized {
    private static final String RUNNER = "org.junit.runners.Parameterized$";

    private final List<Routine> sources;
    private final List<Routine> before;
    private final List<Routine> after;
    private final List<Field> fields;
    private final List<Integer> columns = new ArrayList<>();
    private final String pattern;

    Parameterized(Shape shape) {
        sources = shape.marked(RUNNER + "Parameters");
        before = JUnit4.hooks(shape, RUNNER + "BeforeParam", true);
        after = JUnit4.hooks(shape, RUNNER + "AfterParam", false);
        fields = shape.markedFields(RUNNER + "Parameter");
        for (Field field : fields) {
            Annotation column = new Marks(field.getDeclaredAnnotations()).get(RUNNER + "Parameter");
            columns.add((Integer) Marks.value(column, "value", 0));
        }
        if (sources.isEmpty() || !sources.get(0).isStatic()) {
            throw new IllegalStateException(shape.type.getName() + " needs a static method marked @Parameters");
        }
        pattern = (String) Marks.value(sources.get(0).marks.get(RUNNER + "Parameters"), "name", "{index}");
    }

    List<Object[]> rows() throws Throwable {
        List<Object[]> rows = Sources.rowsOf(Reflect.call(sources.get(0).method, null));
        if (rows.isEmpty()) {
            throw new NoArguments();
        }
        return rows;
    }

    /** Returns what JUnit puts in brackets after the name of a test, which rules can read. */
    String nameOf(int index, Object[] row) {
        String name = pattern.replace("{index}", Integer.toString(index));
        return name.indexOf('{') < 0 ? name : MessageFormat.format(name, row);
    }

    Object instantiate(Constructor<?> constructor, Object[] row) throws Throwable {
        if (fields.isEmpty()) {
            return Reflect.make(constructor, row);
        }
        if (fields.size() != row.length) {
            throw new IllegalStateException(fields.size() + " fields are marked @Parameter, for " + row.length + " values");
        }
        Object target = Reflect.make(constructor);
        for (int i = 0; i < fields.size(); i++) {
            fields.get(i).set(target, row[columns.get(i)]);
        }
        return target;
    }

    void around(Object[] row, Step step) throws Throwable {
        Steps.around(null, before, step, after, (executable, given) ->
                executable.getParameterCount() == 0 ? Reflect.NOTHING : row);
    }
}
