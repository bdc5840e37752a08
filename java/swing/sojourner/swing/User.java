package sojourner.swing;

/** Whoever works the program. A user moves on before acting, since an action that opens a modal dialog returns late. */
abstract class User {
    static User create() {
        if (tree() != null) {
            return new TreeUser(tree());
        }
        return explorations() > 0 ? new Explorer(explorations()) : new ScriptedUser();
    }

    private static native Class<?> tree();

    private static native int explorations();

    abstract boolean hasMore();

    abstract void act();

    /** Reports whether the next action waits until no event is queued. */
    boolean awaitsQuiet() {
        return false;
    }
}
