package gov.nasa.jpf.sc;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/**
 * A state of a statechart. Its fields of this type are its substates, and its void methods are the triggers of
 * the events of their names. See docs/statecharts.md.
 */
public abstract class State {
    /** Marks a field that refers to a state without holding it as a substate. */
    @Retention(RetentionPolicy.RUNTIME)
    public @interface NoSubState {}

    /** The arguments to try for a trigger, as a script writes them: {@code "1[05]0, true|false"}. */
    @Retention(RetentionPolicy.RUNTIME)
    public @interface Params {
        String value();
    }

    // The machine sets these once the whole chart is built.
    protected State superState;
    StateMachine machine;
    State[] subStates;
    String path;
    int id;
    boolean hasEntryAction, hasExitAction;

    State[] initials = {};
    boolean active, ended, reEntered;

    protected State() {}

    /** Marks an initial substate. Several make orthogonal regions. */
    public <T extends State> T makeInitial(T state) {
        State[] more = new State[initials.length + 1];
        System.arraycopy(initials, 0, more, 0, initials.length);
        more[initials.length] = state;
        initials = more;
        return state;
    }

    /** Leaves this state at once. The target is entered when the trigger returns. */
    public void setNextState(State target) {
        running().leave(this, target);
    }

    /** As {@link #setNextState}, unless a target is set already. */
    public void setNextOrthogonalState(State target) {
        if (!hasNextState()) {
            setNextState(target);
        }
    }

    public boolean hasNextState() {
        return running().hasNextState();
    }

    /** Ends this state's region. */
    public void setEndState() {
        setEndState(this);
    }

    /** Ends the states from this one up to an ancestor, which ends too. */
    public void setEndState(State ancestor) {
        running().end(this, ancestor);
    }

    /** Ends the whole machine. */
    public void terminate() {
        setEndState(getMasterState());
    }

    /** Queues an event for every active state. */
    public void sendEvent(String name, Object... args) {
        sendEvent(getMasterState(), name, args);
    }

    /** Queues an event at a state, with priority 10 if that is this one, and else 5. */
    public void sendEvent(State to, String name, Object... args) {
        sendEvent(to, to == this && StateMachine.favoursSelf() ? 10 : 5, name, args);
    }

    /** Queues an event at a state, ahead of those of a lower priority. */
    public void sendEvent(State to, int priority, String name, Object... args) {
        StateMachine.send(running().member(to).id, priority, name, args);
    }

    /** Holds back this state's triggers until an event of this name has come. The types are not compared. */
    public void receiveEvent(String name, String... argumentTypes) {
        StateMachine.await(running().member(this).id, name);
    }

    public boolean isActive() {
        return active;
    }

    public boolean isEndState() {
        return ended;
    }

    /** Whether the present step has left this state only to enter it again. */
    public boolean isReEntered() {
        return reEntered;
    }

    public boolean wasVisited() {
        return machine != null && StateMachine.wasVisited(id);
    }

    /** The path of fields that leads here, or for the outermost state its type. */
    public String getName() {
        return path == null ? getTypeName() : path;
    }

    public String getTypeName() {
        return getClass().getName().replace('$', '.');
    }

    /** The path of fields that leads here, or null for the outermost state. */
    public String getFieldName() {
        return path;
    }

    public State getSuperState() {
        return superState;
    }

    /** The substates, or null if there are none. */
    public State[] getSubStates() {
        return subStates == null ? null : subStates.clone();
    }

    /** The initial substates, or null if there are none. */
    public State[] getInitStates() {
        return initials.length == 0 ? null : initials.clone();
    }

    public State getMasterState() {
        return running().getMasterState();
    }

    public StateMachine getMachine() {
        return machine;
    }

    /** The name of the latest event other than a completion, or null before the first. */
    public String getEventId() {
        return running().getEventId();
    }

    /** The arguments of that event. */
    public Object[] getEventArguments() {
        return running().getEventArguments();
    }

    /** Adds a line to the log of steps, which is no part of any state. */
    public void log(String line) {
        StateMachine.log(new String[] {line});
    }

    public void log(String... parts) {
        StateMachine.log(parts);
    }

    @Override
    public String toString() {
        return getTypeName();
    }

    private StateMachine running() {
        if (machine == null) {
            throw StateMachine.stranger(this);
        }
        return machine;
    }
}
