package gov.nasa.jpf.util.event;

/** One event, or a tree of them. It never changes, so a tree may use it in several places. */
public final class Event {
    /** How an event is made of others. */
    public enum Shape { SINGLE, SEQUENCE, ALTERNATIVES, PERMUTATION }

    private final Shape shape;
    private final String name;
    private final Object[] arguments;
    private final Event[] parts;

    /** Makes a single event. */
    public Event(String name, Object[] arguments) {
        this(Shape.SINGLE, name, arguments.clone(), new Event[0]);
    }

    Event(Shape shape, Event[] parts) {
        this(shape, shape.name(), new Object[0], parts.clone());
    }

    private Event(Shape shape, String name, Object[] arguments, Event[] parts) {
        this.shape = shape;
        this.name = name;
        this.arguments = arguments;
        this.parts = parts;
    }

    public Shape getShape() {
        return shape;
    }

    public String getName() {
        return name;
    }

    public Object[] getArguments() {
        return arguments.clone();
    }

    public Event[] getParts() {
        return parts.clone();
    }
}
