package sojourner.swing;

import java.awt.Component;
import java.awt.Container;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Point;
import java.awt.Window;
import javax.swing.JComponent;
import javax.swing.JList;
import javax.swing.JPanel;
import javax.swing.JTable;
import javax.swing.plaf.ComponentUI;

/** Sizes and positions, which are worked out only when the program asks for them. */
final class Geometry {
    static final int CHAR_WIDTH = 7;
    static final int ROW_HEIGHT = 16;

    /** Guarded by the tree lock. */
    private static boolean busy;

    private Geometry() {}

    static void admit() {
        Search.assume("The program asked for sizes or positions. Its layout managers ran on made-up sizes of text, so a real screen gives other numbers.");
    }

    static void pack(Window window) {
        if (!window.isDisplayable()) {
            window.addNotify();
        }
        window.setSize(0, 0);
    }

    /** Places a component and its ancestors. */
    static void layOut(Component c) {
        admit();
        synchronized (c.getTreeLock()) {
            if (!busy && c.isDisplayable()) {
                busy = true;
                try {
                    place(c);
                } finally {
                    busy = false;
                }
            }
        }
    }

    private static void place(Component c) {
        if (c instanceof Window) {
            if (c.getWidth() == 0 && c.getHeight() == 0) {
                c.setSize(c.getPreferredSize());
            }
        } else if (c.getParent() != null) {
            place(c.getParent());
            c.getParent().doLayout();
        }
    }

    static void layOutAll(Component c) {
        if (c instanceof Container && ((Container) c).getComponentCount() > 0) {
            layOut(((Container) c).getComponent(0));
            for (Component child : ((Container) c).getComponents()) {
                layOutAll(child);
            }
        }
    }

    static Point locationOnScreen(Component c) {
        Point location = new Point();
        for (Component at = c; at != null; at = at instanceof Window ? null : at.getParent()) {
            location.translate(at.getX(), at.getY());
        }
        return location;
    }

    /** Stands for ComponentUI.getPreferredSize. Null leaves the size to a layout manager. */
    static Dimension preferredSize(ComponentUI ui, JComponent c) {
        if (c.getLayout() != null && c.getComponentCount() > 0 || c instanceof JPanel) {
            return null;
        }
        String caption = Sight.caption(c);
        int rows = c instanceof JList || c instanceof JTable ? Items.count(c) : 1;
        return new Dimension(CHAR_WIDTH * (caption == null ? 12 : caption.length() + 2), ROW_HEIGHT * rows);
    }

    static FontMetrics metrics(Object asker, Font font) {
        return new Metrics(font);
    }

    @SuppressWarnings("serial")
    private static final class Metrics extends FontMetrics {
        Metrics(Font font) {
            super(font);
        }

        @Override
        public int getAscent() {
            return ROW_HEIGHT;
        }

        @Override
        public int charWidth(char c) {
            return CHAR_WIDTH;
        }

        @Override
        public int charsWidth(char[] text, int offset, int length) {
            return CHAR_WIDTH * length;
        }
    }
}
