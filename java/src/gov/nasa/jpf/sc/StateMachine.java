package gov.nasa.jpf.sc;

/**
 * Runs a statechart: it enters and leaves states, and its natives supply the events. Between steps its fields
 * hold only the active states, so that two ways to one configuration meet in one state of the search.
 */
public final class StateMachine {
    private static String[] arguments;

    /** By id, the outermost first. */
    private final State[] states;
    /** The ids of the active leaves, in order. During a step, those of the next step. */
    private final int[] leaves;
    private int leafCount;

    /** The leaf that has the event, and the transition that it has asked for. */
    private State current, source, target;
    private boolean ends, terminated;

    private StateMachine(State model) {
        states = describe(model);
        leaves = new int[states.length];
    }

    /** The first argument names the class of the model. */
    public static void main(String[] args) {
        arguments = args;
        new StateMachine(create(args.length == 0 ? "" : args[0])).run();
    }

    public static int getArgsLength() {
        return arguments.length;
    }

    /** An argument, the model's name being the first, or null past the last. */
    public static String getArg(int index) {
        return index < arguments.length ? arguments[index] : null;
    }

    public State getMasterState() {
        return states[0];
    }

    /** The active state that is being given an event. */
    public State getCurrentState() {
        return current;
    }

    public boolean hasNextState() {
        return target != null;
    }

    public native String getEventId();

    public native Object[] getEventArguments();

    /** Logs the tree of states. */
    public native void showMachine();

    private void run() {
        enter(states[0]);
        while (leafCount > 0 && chooseEvent(leaves, leafCount)) {
            step();
        }
        finishRun(leaves, leafCount);
    }

    private void step() {
        int[] receivers = new int[leafCount];
        for (int i = 0; i < receivers.length; i++) {
            receivers[i] = leaves[i];
            leaves[i] = 0;
        }
        leafCount = 0;
        boolean fired = false;
        for (int i = 0; i < receivers.length && !terminated; i++) {
            current = states[receivers[i]];
            callTrigger(states, receivers[i]);
            if (target == null) {
                join(current);
                continue;
            }
            fired = true;
            if (target == current && !ends) {
                current.reEntered = true;
            }
            follow();
        }
        for (int id : receivers) {
            states[id].reEntered = false;
        }
        current = null;
        finishStep(leaves, leafCount, fired);
    }

    void leave(State from, State to) {
        member(to);
        if (target != null) {
            ambiguous(current == null ? from.id : current.id, to.id, ends ? -1 : target.id);
        }
        begin(from, to, false);
        for (State s = from; s != null && (s == from || !isAbove(s, to)); s = s.superState) {
            exit(s);
        }
    }

    void end(State from, State last) {
        if (member(last) != from && !isAbove(last, from)) {
            throw new IllegalArgumentException(last.getName() + " does not enclose " + from.getName());
        }
        begin(from, last, true);
        for (State s = from; s != last.superState; s = s.superState) {
            if (!s.ended) {
                s.ended = true;
                exit(s);
            }
        }
    }

    /** A trigger that was found in an ancestor takes the states below it along, without their exit actions. */
    private void begin(State from, State to, boolean ending) {
        source = from;
        target = to;
        ends = ending;
        if (current != null && isAbove(from, current)) {
            for (State s = current; s != from; s = s.superState) {
                deactivate(s);
            }
        }
    }

    private static boolean isAbove(State ancestor, State state) {
        for (State s = state.superState; s != null; s = s.superState) {
            if (s == ancestor) {
                return true;
            }
        }
        return false;
    }

    private void exit(State state) {
        if (state.hasExitAction) {
            callAction(state, state.id, false);
        }
        deactivate(state);
    }

    private void deactivate(State state) {
        state.active = false;
        drop(state);
    }

    private void drop(State state) {
        int kept = 0;
        for (int i = 0; i < leafCount; i++) {
            int id = leaves[i];
            leaves[i] = 0;
            if (id != state.id) {
                leaves[kept++] = id;
            }
        }
        leafCount = kept;
    }

    /** Takes the transition that a trigger or an entry action has asked for. */
    private void follow() {
        State to = target;
        boolean ending = ends;
        fired(source.id, to.id, ending);
        source = target = null;
        ends = false;
        if (ending) {
            regionEnded(to.superState);
        } else if (enterAncestors(to.superState)) {
            enter(to);
        }
    }

    private void regionEnded(State composite) {
        if (composite == null) {
            terminated = true;
            for (State state : states) {
                deactivate(state);
            }
            return;
        }
        for (State state : composite.subStates) {
            if (state.active) {
                return;
            }
        }
        if (composite.active && (composite.superState != null || completes(composite.id))) {
            join(composite);
        }
    }

    private boolean enterAncestors(State state) {
        return state == null || enterAncestors(state.superState) && (state.active || activate(state));
    }

    private void enter(State state) {
        if (!activate(state)) {
            return;
        }
        if (state.initials.length == 0) {
            join(state);
        }
        for (State initial : state.initials) {
            // An entry action may have ended an earlier region, and so seemed to end them all.
            if (state.active) {
                drop(state);
                enter(initial);
            }
        }
    }

    /** Runs an entry action, and reports whether control stays in its state. */
    private boolean activate(State state) {
        state.active = true;
        state.ended = false;
        entered(state.id);
        if (state.hasEntryAction) {
            callAction(state, state.id, true);
        }
        if (target == null) {
            return true;
        }
        follow();
        return false;
    }

    private void join(State leaf) {
        for (int i = 0; i < leafCount; i++) {
            if (leaves[i] == leaf.id) {
                return;
            }
        }
        leaves[leafCount++] = leaf.id;
    }

    State member(State state) {
        if (state == null) {
            throw new NullPointerException("the state is null; was its field read before it was set?");
        }
        if (state.machine != this) {
            throw stranger(state);
        }
        return state;
    }

    static IllegalStateException stranger(State state) {
        return new IllegalStateException("this " + state.getTypeName()
                + " is no part of a running chart: a field must hold it by the time that the model is built");
    }

    private static native State create(String model);

    /** Finds the states under a model, and sets the fields that place them in it. */
    private native State[] describe(State model);

    /** Makes the search try each event that is on offer. It returns false if there is none. */
    private static native boolean chooseEvent(int[] leaves, int count);

    /** Calls the trigger that answers the event for a leaf, if there is one. */
    private static native void callTrigger(State[] states, int leaf);

    private static native void callAction(State owner, int id, boolean entry);

    private static native boolean completes(int state);

    private static native void entered(int state);

    private static native void fired(int source, int target, boolean ends);

    /** Fails. The earlier target is -1 for an end. */
    private static native void ambiguous(int state, int target, int earlierTarget);

    private static native void finishStep(int[] leaves, int count, boolean fired);

    private static native void finishRun(int[] leaves, int count);

    static native void send(int to, int priority, String name, Object[] args);

    static native boolean favoursSelf();

    static native void await(int state, String name);

    static native boolean wasVisited(int state);

    static native void log(String[] parts);
}
