package sojourner.swing;

import java.awt.AWTEvent;
import java.awt.Component;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Window;
import java.awt.event.InputEvent;
import java.awt.event.MouseEvent;
import javax.swing.AbstractButton;
import javax.swing.JComponent;
import javax.swing.JList;
import javax.swing.JPopupMenu;
import javax.swing.JTable;
import javax.swing.SwingUtilities;

/** Clicks: what the component itself would make of them, and the events for its listeners. */
final class Mouse {
    private Mouse() {}

    static boolean offers(Component component, String method, Object[] arguments) {
        for (Object argument : arguments) {
            if (!(argument instanceof Integer)) {
                return false;
            }
        }
        boolean hasRows = component instanceof JList || component instanceof JTable;
        return (method.equals("click") || method.equals("doubleClick") || method.equals("rightClick"))
            && (arguments.length == 0 || arguments.length == 2 || arguments.length == 1 && hasRows);
    }

    static void click(Component component, String method, Object[] arguments) {
        Point at = pointIn(component, arguments);
        boolean right = method.equals("rightClick");
        Component receiver = receiver(component);
        Point there = receiver == component ? at : SwingUtilities.convertPoint(component, at, receiver);
        for (int count = 1; count <= (method.equals("doubleClick") ? 2 : 1) && Sight.obstacle(component) == null; count++) {
            if (!right) {
                select(component, at);
            }
            send(receiver, MouseEvent.MOUSE_PRESSED, there, count, right);
            if (!right && component instanceof AbstractButton) {
                ((AbstractButton) component).doClick(0);
            }
            send(receiver, MouseEvent.MOUSE_RELEASED, there, count, right);
            send(receiver, MouseEvent.MOUSE_CLICKED, there, count, right);
        }
        JPopupMenu popup = right && component instanceof JComponent ? ((JComponent) component).getComponentPopupMenu() : null;
        if (popup != null) {
            popup.show(component, at.x, at.y);
        }
    }

    private static Point pointIn(Component component, Object[] arguments) {
        if (arguments.length == 2) {
            return new Point((Integer) arguments[0], (Integer) arguments[1]);
        }
        Geometry.layOut(component);
        if (arguments.length == 0) {
            return new Point(component.getWidth() / 2, component.getHeight() / 2);
        }
        int row = (Integer) arguments[0];
        Rectangle cell = component instanceof JList ? ((JList<?>) component).getCellBounds(row, row) : ((JTable) component).getCellRect(row, 0, true);
        return new Point(cell.x, cell.y + cell.height / 2);
    }

    /** A click passes through what has no use for the mouse. */
    private static Component receiver(Component component) {
        Component receiver = component;
        AWTEvent probe = new MouseEvent(component, MouseEvent.MOUSE_PRESSED, 0, 0, 0, 0, 0, 0, 1, false, MouseEvent.BUTTON1);
        while (!Internals.wants(receiver, probe) && !(receiver instanceof AbstractButton) && Items.count(receiver) < 0
            && !(receiver instanceof Window) && receiver.getParent() != null) {
            receiver = receiver.getParent();
        }
        return receiver;
    }

    private static void select(Component component, Point at) {
        if (component instanceof JList) {
            ((JList<?>) component).setSelectedIndex(((JList<?>) component).locationToIndex(at));
        } else if (component instanceof JTable) {
            JTable table = (JTable) component;
            if (table.rowAtPoint(at) >= 0) {
                table.changeSelection(table.rowAtPoint(at), Math.max(table.columnAtPoint(at), 0), false, false);
            }
        }
    }

    private static void send(Component receiver, int id, Point at, int count, boolean right) {
        boolean down = id == MouseEvent.MOUSE_PRESSED;
        int modifiers = !down ? 0 : right ? InputEvent.BUTTON3_DOWN_MASK : InputEvent.BUTTON1_DOWN_MASK;
        int button = right ? MouseEvent.BUTTON3 : MouseEvent.BUTTON1;
        receiver.dispatchEvent(new MouseEvent(receiver, id, 0, modifiers, at.x, at.y, at.x, at.y, count, right && down, button));
    }
}
