package sojourner.swing;

import gov.nasa.jpf.awt.UIActionTree;
import gov.nasa.jpf.util.event.Event;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Follows a UIActionTree. */
final class TreeUser extends User {
    /** What is left to do, the next at the end. */
    private Event[] agenda;

    TreeUser(Class<?> tree) {
        Event root = construct(tree).createRoot();
        agenda = root == null ? new Event[0] : new Event[] {root};
    }

    private static native UIActionTree construct(Class<?> tree);

    private static native Action action(String name, Object[] arguments);

    @Override
    boolean hasMore() {
        return agenda.length > 0;
    }

    @Override
    boolean awaitsQuiet() {
        Event next = agenda[agenda.length - 1];
        return next.getShape() == Event.Shape.SINGLE && action(next.getName(), next.getArguments()).isCheck();
    }

    @Override
    void act() {
        Event next = agenda[agenda.length - 1];
        agenda = Arrays.copyOf(agenda, agenda.length - 1);
        Event[] parts = next.getParts();
        if (next.getShape() == Event.Shape.SINGLE) {
            action(next.getName(), next.getArguments()).perform();
        } else if (next.getShape() == Event.Shape.SEQUENCE || parts.length == 0) {
            for (int i = parts.length - 1; i >= 0; i--) {
                push(parts[i]);
            }
        } else {
            List<Event> others = new ArrayList<>(Arrays.asList(parts));
            Event chosen = others.remove(Search.choose(parts.length));
            if (next.getShape() == Event.Shape.PERMUTATION && !others.isEmpty()) {
                push(new UIActionTree().anyPermutation(others.toArray(new Event[0])));
            }
            push(chosen);
        }
    }

    private void push(Event event) {
        agenda = Arrays.copyOf(agenda, agenda.length + 1);
        agenda[agenda.length - 1] = event;
    }
}
