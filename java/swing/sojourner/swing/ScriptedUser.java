package sojourner.swing;

/** Follows the steps of a script, which the search keeps. */
final class ScriptedUser extends User {
    private int step;

    /** Returns 0 past the last step. */
    private static native int alternatives(int step);

    private static native Action action(int step, int alternative);

    private static native int following(int step);

    @Override
    boolean hasMore() {
        return alternatives(step) > 0;
    }

    @Override
    boolean awaitsQuiet() {
        return action(step, 0).isCheck();
    }

    @Override
    void act() {
        Action action = action(step, Search.choose(alternatives(step)));
        // The user may leave an endless script, or a deadlock of other threads would never show.
        boolean leaves = following(step) <= step && Search.choose(2) == 1;
        step = leaves ? Integer.MAX_VALUE : following(step);
        action.perform();
    }
}
