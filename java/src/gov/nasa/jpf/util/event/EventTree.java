package gov.nasa.jpf.util.event;

import java.util.Arrays;

/** The ways to combine events. */
public class EventTree {
    /** Returns the whole tree. */
    public Event createRoot() {
        return createEventTree();
    }

    /** The earlier name of {@link #createRoot}. */
    public Event createEventTree() {
        throw new UnsupportedOperationException(getClass().getName().concat(" must override createRoot()"));
    }

    public Event noEvent() {
        return new Event("NONE", new Object[0]);
    }

    public Event sequence(Event... events) {
        return new Event(Event.Shape.SEQUENCE, events);
    }

    public Event alternatives(Event... events) {
        return new Event(Event.Shape.ALTERNATIVES, events);
    }

    /** The sequence of the events, so many times. */
    public Event iteration(int count, Event... events) {
        Event[] rounds = new Event[count];
        Arrays.fill(rounds, sequence(events));
        return sequence(rounds);
    }

    /** Each subset of the events, in the order given. */
    public Event anyCombination(Event... events) {
        Event[] optional = new Event[events.length];
        for (int i = 0; i < events.length; i++) {
            optional[i] = alternatives(noEvent(), events[i]);
        }
        return sequence(optional);
    }

    /** All of the events, in each order. */
    public Event anyPermutation(Event... events) {
        return new Event(Event.Shape.PERMUTATION, events);
    }
}
