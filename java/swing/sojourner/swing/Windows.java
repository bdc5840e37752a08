package sojourner.swing;

import java.awt.Window;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The windows that exist, and those that the user has seen open. */
final class Windows {
    /** A window leaves when it is disposed of, or no two rounds of a dialog would lead to the same state. */
    private static final List<Window> ALL = new ArrayList<>();
    /** Only the event thread uses this. */
    private static Window[] seen = {};

    private Windows() {}

    static synchronized void add(Window window) {
        if (!ALL.contains(window)) {
            ALL.add(window);
            Internals.setChangeCount(ALL, 0);
        }
    }

    static synchronized Window[] all() {
        return ALL.toArray(new Window[0]);
    }

    static void disposed(Window window) {
        synchronized (Windows.class) {
            ALL.remove(window);
        }
        if (window.getOwner() != null) {
            Internals.disown(window.getOwner(), Internals.weakly(window));
        }
    }

    /** The user learns of a window through the queue, and so after all that was posted before. */
    static void shown(Window window) {
        if (!window.isVisible()) {
            return;
        }
        add(window);
        if (window.getOwner() != null) {
            Internals.own(window.getOwner(), Internals.weakly(window));
        }
        EventThread.post((Runnable) () -> see(window));
    }

    private static void see(Window window) {
        if (!isSeen(window)) {
            seen = Arrays.copyOf(seen, seen.length + 1);
            seen[seen.length - 1] = window;
        }
        synchronized (window.getTreeLock()) {
            forgetChanges(Internals.displayableWindows());
            forgetChanges(Internals.modalDialogs());
        }
        if (window.getOwner() != null) {
            forgetChanges(Internals.owned(window.getOwner()));
        }
        if (Sight.learn(window)) {
            Geometry.layOutAll(window);
        }
    }

    /** A list counts its changes, which would tell each round of a dialog from the last. */
    private static void forgetChanges(List<?> list) {
        synchronized (list) {
            Internals.setChangeCount(list, 0);
        }
    }

    static boolean isSeen(Window window) {
        return Arrays.asList(seen).contains(window);
    }

    static boolean anyInSight() {
        for (int i = seen.length - 1; i >= 0; i--) {
            if (!seen[i].isVisible()) {
                Window[] rest = Arrays.copyOf(seen, seen.length - 1);
                System.arraycopy(seen, i + 1, rest, i, rest.length - i);
                seen = rest;
            }
        }
        return seen.length > 0;
    }

    static boolean anyDisplayable() {
        for (Window window : all()) {
            if (window.isDisplayable()) {
                return true;
            }
        }
        return false;
    }
}
