package sojourner.swing;

import java.awt.Component;
import java.awt.Dialog;
import java.awt.Frame;
import java.util.ArrayList;
import java.util.List;
import javax.swing.AbstractButton;
import javax.swing.JComponent;
import javax.swing.JFormattedTextField;
import javax.swing.JList;
import javax.swing.JMenu;
import javax.swing.JScrollBar;
import javax.swing.JSlider;
import javax.swing.JTable;
import javax.swing.JTextField;
import javax.swing.text.JTextComponent;

/** Tries whatever can be done, so many times. */
final class Explorer extends User {
    private static final String[] TEXTS = {"", "1", "text"};

    private int left;

    Explorer(int actions) {
        left = actions;
    }

    /** What can be done to a component. A null method stands for the input that its one argument names, which we lack. */
    private static final class Offer {
        final Sight sight;
        final String method;
        final Object[] arguments;

        Offer(Sight sight, String method, Object... arguments) {
            this.sight = sight;
            this.method = method;
            this.arguments = arguments;
        }
    }

    @Override
    boolean hasMore() {
        return left > 0;
    }

    @Override
    void act() {
        left--;
        List<Sight> all = new ArrayList<>();
        List<Offer> offers = survey(all);
        if (offers.isEmpty()) {
            return;
        }
        Offer offer = offers.get(Search.choose(offers.size()));
        if (offer.method == null) {
            Search.unsupported("--ui-explore with " + offer.arguments[0] + ", which " + offer.sight.target(all) + " has");
        }
        boolean movesFocus = false;
        for (Sight sight : all) {
            movesFocus |= Focus.matters(sight.component);
        }
        new Action("", offer.sight.target(all), offer.method, offer.arguments, movesFocus).performOn(offer.sight.component);
    }

    private static List<Offer> survey(List<Sight> all) {
        all.addAll(Sight.all());
        List<Offer> offers = new ArrayList<>();
        for (Sight sight : all) {
            Component c = sight.component;
            if (Sight.outOfReach(c) == null && (c.isEnabled() || Menus.holder(c) != null)) {
                addControls(sight, c, offers);
                addListeners(sight, c, offers);
            }
        }
        return offers;
    }

    private static void addControls(Sight sight, Component c, List<Offer> offers) {
        if (c instanceof AbstractButton && !(c instanceof JMenu) || c instanceof JMenu && ((JMenu) c).getMenuListeners().length > 0) {
            offers.add(new Offer(sight, "doClick"));
        } else if (c instanceof Frame || c instanceof Dialog) {
            offers.add(new Offer(sight, "close"));
        } else if (c instanceof JSlider) {
            offers.add(new Offer(sight, "setValue", ((JSlider) c).getMinimum()));
            offers.add(new Offer(sight, "setValue", ((JSlider) c).getMaximum()));
        } else if (c instanceof JTextComponent && ((JTextComponent) c).isEditable()) {
            for (String text : TEXTS) {
                offers.add(new Offer(sight, "setText", text));
            }
        }
        if (c instanceof JTextField && ((JTextField) c).getActionListeners().length > 0) {
            offers.add(new Offer(sight, "postActionEvent"));
        }
        boolean edits = false;
        for (int i = 0; i < Items.count(c); i++) {
            offers.add(new Offer(sight, "setSelectedIndex", i));
            for (int column = 0; c instanceof JTable && column < ((JTable) c).getColumnCount(); column++) {
                edits |= ((JTable) c).isCellEditable(i, column);
            }
        }
        if (edits) {
            Search.assume("The exploring user edits no cell of a table; a script can, with setValueAt.");
        }
    }

    private static void addListeners(Sight sight, Component c, List<Offer> offers) {
        boolean clicks = Search.anyOfProgram(c.getMouseListeners());
        boolean hasRows = c instanceof JList || c instanceof JTable;
        for (int i = 0; clicks && i < (hasRows ? Items.count(c) : 1); i++) {
            for (String method : new String[] {"click", "doubleClick", "rightClick"}) {
                offers.add(hasRows ? new Offer(sight, method, i) : new Offer(sight, method));
            }
        }
        if (!clicks && c instanceof JComponent && ((JComponent) c).getComponentPopupMenu() != null) {
            offers.add(new Offer(sight, "rightClick"));
        }
        String lacking = Search.anyOfProgram(c.getKeyListeners()) ? "a KeyListener"
            : c instanceof JComponent && !(c instanceof AbstractButton) && ((JComponent) c).getRegisteredKeyStrokes().length > 0 && !(c instanceof JFormattedTextField) ? "a key binding"
            : Search.anyOfProgram(c.getMouseMotionListeners()) ? "a MouseMotionListener"
            : Search.anyOfProgram(c.getMouseWheelListeners()) ? "a MouseWheelListener"
            : c instanceof JScrollBar && Search.anyOfProgram(((JScrollBar) c).getAdjustmentListeners()) ? "an AdjustmentListener" : null;
        if (lacking != null) {
            offers.add(new Offer(sight, null, lacking));
        }
    }
}
