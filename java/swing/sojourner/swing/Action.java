package sojourner.swing;

import java.awt.Component;
import java.awt.Window;
import java.awt.event.WindowEvent;
import javax.swing.AbstractButton;
import javax.swing.JLabel;
import javax.swing.JMenuItem;
import javax.swing.JTable;
import javax.swing.text.JTextComponent;

/** One thing that the user does. The search reads the fields by name. */
final class Action {
    /** Where the script says so, or empty. */
    final String place;
    final String target;
    final String method;
    final Object[] arguments;
    final boolean movesFocus;

    Action(String place, String target, String method, Object[] arguments, boolean movesFocus) {
        this.place = place;
        this.target = target;
        this.method = method;
        this.arguments = arguments;
        this.movesFocus = movesFocus;
    }

    /** Reports whether a component has a void method that takes these arguments. */
    private native boolean isMethodOf(Component component);

    private native void callOn(Component component);

    /** Adds this to the execution's story, as done, or else as skipped for a reason. */
    private native void tell(String obstacle);

    /** Tells the search that nothing fits, what there is instead, and what has the name but not the method. */
    native void missed(String[] known, Component unfit);

    boolean isCheck() {
        return method.equals("checkSingleSelection") || method.equals("checkMatchingText");
    }

    boolean suits(Component c) {
        if (isMethodOf(c) || Mouse.offers(c, method, arguments)) {
            return true;
        }
        switch (method) {
            case "close":
                return c instanceof Window && arguments.length == 0;
            case "selectAny":
            case "checkSingleSelection":
                return arguments.length == 0 && Items.count(c) >= 0;
            case "setSelectedIndex":
                return c instanceof JTable && arguments.length == 1 && arguments[0] instanceof Integer;
            case "checkMatchingText":
                return (c instanceof JTextComponent || c instanceof JLabel || c instanceof AbstractButton) && arguments.length == 1 && arguments[0] instanceof String;
            default:
                return false;
        }
    }

    void perform() {
        if (target.isEmpty()) {
            return;
        }
        Component c = Sight.find(this);
        if (c != null && isCheck()) {
            tell(null);
            check(c);
        } else if (c != null && method.equals("selectAny") && !isMethodOf(c)) {
            Object[] index = {Search.choose(Math.max(Items.count(c), 1))};
            new Action(place, target, "setSelectedIndex", index, movesFocus).performOn(c);
        } else if (c != null) {
            performOn(c);
        }
    }

    void performOn(Component c) {
        String obstacle = approach(c);
        tell(obstacle);
        if (obstacle != null) {
            return;
        }
        if (isMethodOf(c)) {
            callOn(c);
        } else if (method.equals("close")) {
            c.dispatchEvent(new WindowEvent((Window) c, WindowEvent.WINDOW_CLOSING));
        } else if (method.equals("setSelectedIndex")) {
            ((JTable) c).changeSelection((Integer) arguments[0], 0, false, false);
        } else {
            Mouse.click(c, method, arguments);
        }
    }

    /** Goes to a component, and says what stands in the way. */
    private String approach(Component c) {
        String obstacle = Sight.outOfReach(c);
        if (obstacle != null) {
            return obstacle;
        }
        boolean usable = Menus.browseTo(c);
        Menus.close();
        if (!usable) {
            return c.isVisible() ? "disabled" : "hidden";
        }
        boolean edits = method.equals("setText") || method.equals("replaceSelection") || method.equals("append");
        if (edits && c instanceof JTextComponent && !((JTextComponent) c).isEditable()) {
            return "not editable";
        }
        if (movesFocus && c.isFocusable() && !(c instanceof JMenuItem) && !(c instanceof Window)) {
            obstacle = Focus.move(c) ? Sight.obstacle(c) : "an input verifier keeps the focus";
        }
        return obstacle != null ? obstacle : Items.obstacle(c, method, arguments);
    }

    private void check(Component c) {
        if (method.equals("checkSingleSelection")) {
            if (Items.countSelected(c) != 1) {
                throw new AssertionError(target + " has " + Items.countSelected(c) + " items selected, not one");
            }
            return;
        }
        String text = c instanceof JTextComponent ? ((JTextComponent) c).getText() : Sight.caption(c);
        if (text == null || !text.matches((String) arguments[0])) {
            throw new AssertionError(target + " says \"" + text + "\", which does not match " + arguments[0]);
        }
    }
}
