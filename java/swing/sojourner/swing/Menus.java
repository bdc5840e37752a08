package sojourner.swing;

import java.awt.Component;
import java.util.ArrayList;
import java.util.List;
import javax.swing.JMenu;
import javax.swing.JPopupMenu;
import javax.swing.MenuSelectionManager;
import javax.swing.Popup;
import javax.swing.SwingUtilities;

/** Opens the menus on the way to an item, and keeps the pop-up menus that show. */
final class Menus {
    static final List<JPopupMenu> OPEN = new ArrayList<>();

    private Menus() {}

    static Popup popup(Object ui, JPopupMenu menu) {
        return new Popup() {
            @Override
            public void show() {
                OPEN.add(menu);
            }

            @Override
            public void hide() {
                OPEN.remove(menu);
                Internals.setChangeCount(OPEN, 0);
            }
        };
    }

    /** The menu that holds a component, or null. */
    static JMenu holder(Component component) {
        JPopupMenu popup = (JPopupMenu) SwingUtilities.getAncestorOfClass(JPopupMenu.class, component);
        return popup != null && popup.getInvoker() instanceof JMenu ? (JMenu) popup.getInvoker() : null;
    }

    /** Lets the menus' listeners run, which may disable the item. Returns whether it can still be used. */
    static boolean browseTo(Component item) {
        JMenu menu = holder(item);
        if (menu != null && browseTo(menu)) {
            menu.setSelected(true);
            menu.setPopupMenuVisible(true);
            return item.isEnabled() && item.isVisible() && holder(item) == menu;
        }
        return menu == null && item.isEnabled();
    }

    /** Closes what is open, as any click does before it takes effect. */
    static void close() {
        for (int i = OPEN.size() - 1; i >= 0; i = Math.min(i, OPEN.size()) - 1) {
            JPopupMenu popup = OPEN.get(i);
            popup.setVisible(false);
            if (popup.getInvoker() instanceof JMenu) {
                ((JMenu) popup.getInvoker()).setSelected(false);
                MenuSelectionManager.defaultManager().clearSelectedPath();
            }
        }
    }
}
