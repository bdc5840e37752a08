package sojourner.swing;

import java.awt.Point;
import java.awt.Rectangle;
import java.beans.PropertyChangeEvent;
import java.beans.PropertyChangeListener;
import javax.swing.DefaultListCellRenderer;
import javax.swing.JComponent;
import javax.swing.JList;
import javax.swing.ListModel;
import javax.swing.event.ListDataEvent;
import javax.swing.event.ListDataListener;
import javax.swing.plaf.ListUI;

/** Keeps a list's selection on the same items when its model changes, and gives all rows one height. */
final class ListLook extends ListUI implements ListDataListener, PropertyChangeListener {
    private JList<?> list;

    @Override
    public void installUI(JComponent c) {
        list = (JList<?>) c;
        if (list.getCellRenderer() == null) {
            list.setCellRenderer(new DefaultListCellRenderer.UIResource());
        }
        list.getModel().addListDataListener(this);
        list.addPropertyChangeListener("model", this);
    }

    @Override
    public void uninstallUI(JComponent c) {
        list.getModel().removeListDataListener(this);
        list.removePropertyChangeListener("model", this);
    }

    @Override
    public void propertyChange(PropertyChangeEvent change) {
        ((ListModel<?>) change.getOldValue()).removeListDataListener(this);
        ((ListModel<?>) change.getNewValue()).addListDataListener(this);
    }

    @Override
    public void intervalAdded(ListDataEvent event) {
        list.getSelectionModel().insertIndexInterval(event.getIndex0(), event.getIndex1() - event.getIndex0() + 1, true);
    }

    @Override
    public void intervalRemoved(ListDataEvent event) {
        list.getSelectionModel().removeIndexInterval(event.getIndex0(), event.getIndex1());
    }

    @Override
    public void contentsChanged(ListDataEvent event) {}

    @Override
    public int locationToIndex(JList<?> of, Point point) {
        return Math.min(Math.max(point.y / Geometry.ROW_HEIGHT, 0), of.getModel().getSize() - 1);
    }

    @Override
    public Point indexToLocation(JList<?> of, int index) {
        Rectangle cell = getCellBounds(of, index, index);
        return cell == null ? null : cell.getLocation();
    }

    @Override
    public Rectangle getCellBounds(JList<?> of, int one, int other) {
        int first = Math.min(one, other);
        int last = Math.min(Math.max(one, other), of.getModel().getSize() - 1);
        return first < 0 || first > last ? null : new Rectangle(0, first * Geometry.ROW_HEIGHT, Math.max(of.getWidth(), 1), (last - first + 1) * Geometry.ROW_HEIGHT);
    }
}
