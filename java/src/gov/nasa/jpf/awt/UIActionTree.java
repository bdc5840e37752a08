package gov.nasa.jpf.awt;

import gov.nasa.jpf.util.event.Event;
import gov.nasa.jpf.util.event.EventTree;

/**
 * What the user of a Swing program may do. Override {@code createRoot}, and name the class in
 * {@code event.tree.class}. A target is named as in a script; {@code focus} moves the focus to it first.
 */
public class UIActionTree extends EventTree {
    /** Calls a void method of a component. */
    public Event action(String target, String method, boolean focus, Object... arguments) {
        return new Event((focus ? "*" : "").concat(target).concat(".").concat(method), arguments);
    }

    public Event noAction() {
        return noEvent();
    }

    public Event click(String target, boolean focus) {
        return action(target, "doClick", focus);
    }

    public Event setText(String target, boolean focus, String text) {
        return action(target, "setText", focus, text);
    }

    /** Selects any one of the items that the component has at that moment. */
    public Event selectAny(String target, boolean focus) {
        return action(target, "selectAny", focus);
    }

    /** Selects any one index from min to max, both included. */
    public Event selectAny(String target, boolean focus, int min, int max) {
        Event[] selections = new Event[max - min + 1];
        for (int i = 0; i < selections.length; i++) {
            selections[i] = action(target, "setSelectedIndex", focus, min + i);
        }
        return alternatives(selections);
    }

    /** Clicks each subset of the targets. */
    public Event clickAnyCombination(String[] targets, boolean focus) {
        return anyCombination(onEach(targets, "doClick", focus));
    }

    /** Calls a method on one of the targets, or on none. */
    public Event noneOrAny(String[] targets, String method, boolean focus) {
        return alternatives(noAction(), alternatives(onEach(targets, method, focus)));
    }

    /** Asserts that just one item of a list, a table or a combo box is selected. */
    public Event checkSingleSelection(String target) {
        return action(target, "checkSingleSelection", false);
    }

    /** Asserts that all the text of a text component, a label or a button matches a regular expression. */
    public Event checkMatchingText(String target, String regex) {
        return action(target, "checkMatchingText", false, regex);
    }

    private Event[] onEach(String[] targets, String method, boolean focus) {
        Event[] actions = new Event[targets.length];
        for (int i = 0; i < actions.length; i++) {
            actions[i] = action(targets[i], method, focus);
        }
        return actions;
    }
}
