package sojourner.swing;

import java.awt.Component;
import java.awt.KeyboardFocusManager;
import java.awt.event.FocusEvent;
import javax.swing.InputVerifier;
import javax.swing.JComponent;
import javax.swing.JFormattedTextField;

/** The focus moves when the user or the program moves it, and a component that goes away loses it. */
final class Focus {
    private Focus() {}

    private static Component owner() {
        return KeyboardFocusManager.getCurrentKeyboardFocusManager().getFocusOwner();
    }

    static boolean request(Component component) {
        boolean granted = component.isFocusable() && component.isShowing();
        if (granted && (matters(component) || owner() != null)) {
            EventThread.post((Runnable) () -> move(component.isShowing() ? component : owner()));
        } else if (granted) {
            Internals.setFocusOwner(component);
        }
        return granted;
    }

    static boolean drop(Component component) {
        Component owner = owner();
        if (owner != null) {
            Internals.setFocusOwner(null);
            EventThread.post(new FocusEvent(owner, FocusEvent.FOCUS_LOST));
        }
        return false;
    }

    static void clear() {
        drop(null);
    }

    /** Reports whether the program hears of it when a component gains or loses the focus. */
    static boolean matters(Component component) {
        return component instanceof JFormattedTextField || Search.anyOfProgram(component.getFocusListeners())
            || component instanceof JComponent && ((JComponent) component).getInputVerifier() != null;
    }

    /** Returns false if an input verifier keeps the focus where it is. */
    static boolean move(Component next) {
        Component old = owner();
        if (old == next) {
            return true;
        }
        InputVerifier verifier = old instanceof JComponent ? ((JComponent) old).getInputVerifier() : null;
        JComponent target = next instanceof JComponent ? (JComponent) next : null;
        boolean verifies = verifier != null && target != null && target.getVerifyInputWhenFocusTarget() && target.getRootPane() == ((JComponent) old).getRootPane();
        if (verifies && !verifier.shouldYieldFocus((JComponent) old, target)) {
            return false;
        }
        Internals.setFocusOwner(null);
        if (old != null) {
            old.dispatchEvent(new FocusEvent(old, FocusEvent.FOCUS_LOST, false, next));
        }
        Internals.setFocusOwner(next);
        if (next != null) {
            next.dispatchEvent(new FocusEvent(next, FocusEvent.FOCUS_GAINED, false, old));
        }
        return true;
    }
}
