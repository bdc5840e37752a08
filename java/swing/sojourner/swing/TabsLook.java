package sojourner.swing;

import java.awt.Rectangle;
import javax.swing.JComponent;
import javax.swing.JTabbedPane;
import javax.swing.plaf.TabbedPaneUI;

/** Shows the component of the selected tab, and hides the others. */
final class TabsLook extends TabbedPaneUI {
    @Override
    public void installUI(JComponent c) {
        c.setLayout(new javax.swing.OverlayLayout(c));
        c.addContainerListener(new java.awt.event.ContainerAdapter() {
            @Override
            public void componentAdded(java.awt.event.ContainerEvent event) {
                showSelected((JTabbedPane) c);
            }
        });
        ((JTabbedPane) c).addChangeListener(event -> showSelected((JTabbedPane) c));
    }

    static void showSelected(JTabbedPane pane) {
        for (int i = 0; i < pane.getTabCount(); i++) {
            if (pane.getComponentAt(i) != null) {
                pane.getComponentAt(i).setVisible(i == pane.getSelectedIndex());
            }
        }
    }

    @Override public native int tabForCoordinate(JTabbedPane pane, int x, int y);
    @Override public native Rectangle getTabBounds(JTabbedPane pane, int index);
    @Override public int getTabRunCount(JTabbedPane pane) { return 1; }
}
