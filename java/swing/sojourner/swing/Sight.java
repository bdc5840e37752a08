package sojourner.swing;

import java.awt.Component;
import java.awt.Container;
import java.awt.Dialog;
import java.awt.Frame;
import java.awt.Window;
import java.util.ArrayList;
import java.util.List;
import javax.swing.AbstractButton;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JMenu;
import javax.swing.JPopupMenu;
import javax.swing.JRootPane;
import javax.swing.JSlider;
import javax.swing.JTabbedPane;
import javax.swing.JTable;
import javax.swing.SwingUtilities;
import javax.swing.border.Border;
import javax.swing.border.TitledBorder;
import javax.swing.text.JTextComponent;

/** A component as the user sees it: what it is called, and whether it can be used. */
final class Sight {
    final Component component;
    private final Sight parent;
    /** Its own names, the best first. */
    private final List<String> names = new ArrayList<>(2);
    /** The names that only qualify others: of its label, or of its border. */
    private final List<String> qualifiers = new ArrayList<>(1);

    private Sight(Component component, Sight parent) {
        this.component = component;
        this.parent = parent;
        String set = Internals.name(component);
        if (set != null && !set.startsWith("null.")) {
            addName(names, set);
        }
        addName(names, caption(component));
        addName(names, kind(component));
        if (component instanceof JComponent) {
            Object label = ((JComponent) component).getClientProperty("labeledBy");
            Border border = ((JComponent) component).getBorder();
            addName(qualifiers, label instanceof JLabel ? ((JLabel) label).getText() : null);
            while (border instanceof javax.swing.border.CompoundBorder) {
                Border outside = ((javax.swing.border.CompoundBorder) border).getOutsideBorder();
                border = outside instanceof TitledBorder ? outside : ((javax.swing.border.CompoundBorder) border).getInsideBorder();
            }
            if (border instanceof TitledBorder) {
                addName(names, ((TitledBorder) border).getTitle());
                addName(qualifiers, ((TitledBorder) border).getTitle());
            }
        }
    }

    /** Writes a text as a name: blanks become _, and a closing colon or dots go. */
    private static native String spell(String text);

    /** Splits a target at its colons, from the innermost name outwards. */
    private static native String[] parts(String target);

    private static void addName(List<String> list, String text) {
        if (text != null && !text.isEmpty()) {
            list.add(spell(text));
        }
    }

    static String caption(Component c) {
        if (c instanceof AbstractButton) {
            return ((AbstractButton) c).getText();
        } else if (c instanceof JLabel) {
            return ((JLabel) c).getText();
        }
        return c instanceof Frame ? ((Frame) c).getTitle() : c instanceof Dialog ? ((Dialog) c).getTitle() : null;
    }

    private static String kind(Component c) {
        return c instanceof JTextComponent ? "input" : c instanceof JList ? "list" : c instanceof JTable ? "table"
            : c instanceof JComboBox ? "combo" : c instanceof JTabbedPane ? "tabs" : c instanceof JSlider ? "slider" : null;
    }

    /** Notes the captions that a window opens with. Returns whether the program listens for changes of size in it. */
    static boolean learn(Component c) {
        String caption = Internals.firstName(c) == null ? caption(c) : null;
        if (caption != null) {
            Internals.setFirstName(c, spell(caption));
        }
        boolean listens = Search.anyOfProgram(c.getComponentListeners());
        for (Component child : children(c)) {
            listens |= learn(child);
        }
        return listens;
    }

    private static Component[] children(Component c) {
        return c instanceof JMenu ? ((JMenu) c).getMenuComponents() : c instanceof Container ? ((Container) c).getComponents() : new Component[0];
    }

    /** Every component of every window, each before its children. */
    static List<Sight> all() {
        List<Sight> all = new ArrayList<>();
        for (Window window : Windows.all()) {
            collect(window, null, all);
        }
        for (JPopupMenu popup : Menus.OPEN) {
            if (!(popup.getInvoker() instanceof JMenu)) {
                collect(popup, null, all);
            }
        }
        return all;
    }

    private static void collect(Component c, Sight parent, List<Sight> all) {
        Sight sight = new Sight(c, parent);
        all.add(sight);
        for (Component child : children(c)) {
            collect(child, sight, all);
        }
    }

    /** Finds what an action means: one within reach before others, a present name before an old one, and then the later. */
    static Component find(Action action) {
        List<Sight> all = all();
        String[] parts = parts(action.target);
        int number = action.target.startsWith("#") ? Integer.parseInt(action.target.substring(1)) : -1;
        Component best = null;
        Component unfit = null;
        int bestRank = 0;
        for (int i = 0; i < all.size(); i++) {
            Sight sight = all.get(i);
            int rank = number < 0 ? sight.fit(parts) : i == number ? 1 : 0;
            if (rank > 0 && !action.suits(sight.component)) {
                unfit = sight.component;
            } else if (rank > 0 && (rank += outOfReach(sight.component) == null ? 2 : 0) >= bestRank) {
                best = sight.component;
                bestRank = rank;
            }
        }
        if (best == null) {
            String[] known = new String[all.size()];
            for (int i = 0; i < known.length; i++) {
                known[i] = all.get(i).plainName(i);
            }
            action.missed(known, unfit);
        }
        return best;
    }

    /** Returns 2 for a name that it has, 1 for the caption that it opened with, and otherwise 0. */
    private int fit(String[] parts) {
        String whole = "";
        for (int own = 0; own < parts.length; own++) { // a name may itself hold colons
            whole = own == 0 ? parts[0] : parts[own].concat(":").concat(whole);
            int rank = names.contains(whole) ? 2 : whole.equals(Internals.firstName(component)) ? 1 : 0;
            if (rank > 0 && isWithin(parts, own + 1)) {
                return rank;
            }
        }
        return 0;
    }

    private boolean isWithin(String[] parts, int from) {
        int next = from;
        for (Sight s = this; s != null && next < parts.length; s = s.parent) {
            if (s != this && s.names.contains(parts[next])) {
                next++;
            }
            if (next < parts.length && s.qualifiers.contains(parts[next])) {
                next++;
            }
        }
        return next == parts.length;
    }

    /** The name to tell the user, or null if it is a mere container. */
    private String plainName(int number) {
        if (names.isEmpty()) {
            return Search.anyOfProgram(component.getMouseListeners()) || component instanceof AbstractButton ? "#".concat(Integer.toString(number)) : null;
        }
        String name = names.get(0);
        for (Sight s = this; s != null && name.equals(kind(component)); s = s.parent) {
            if (!s.qualifiers.isEmpty()) {
                name = s.qualifiers.get(0).concat(":").concat(name);
            }
        }
        return "$".concat(name);
    }

    /** A target that means this component and no other. */
    String target(List<Sight> all) {
        int number = all.indexOf(this);
        String name = names.isEmpty() ? null : plainName(number);
        String[] parts = name == null ? null : parts(name);
        for (Sight other : all) {
            if (name == null || other != this && other.component.getClass() == component.getClass() && other.fit(parts) == 2) {
                return "#".concat(Integer.toString(number));
            }
        }
        return name;
    }

    /** Says why the user cannot act on a component, or returns null. */
    static String obstacle(Component c) {
        String reason = outOfReach(c);
        return reason != null || c.isEnabled() ? reason : "disabled";
    }

    static String outOfReach(Component c) {
        for (Component at = c; at != null; at = at.getParent()) {
            if (at instanceof JPopupMenu) {
                Component invoker = ((JPopupMenu) at).getInvoker();
                return invoker instanceof JMenu ? obstacle(invoker) : at.isVisible() ? null : "hidden";
            } else if (!at.isVisible() && Menus.holder(at) == null) { // a menu's listeners may yet show an item
                return "hidden";
            } else if (at instanceof JRootPane && isCovered((JRootPane) at, c)) {
                return "under the glass pane";
            } else if (at instanceof Window) {
                Window window = (Window) at;
                return !Windows.isSeen(window) ? "hidden" : Internals.isBlocked(window) ? "blocked by a modal dialog" : window.isEnabled() ? null : "disabled";
            }
        }
        return "hidden";
    }

    private static boolean isCovered(JRootPane root, Component c) {
        Component glass = root.getGlassPane();
        return glass.isVisible() && glass.getMouseListeners().length > 0 && !SwingUtilities.isDescendingFrom(c, glass);
    }
}
