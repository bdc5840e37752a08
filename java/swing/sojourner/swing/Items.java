package sojourner.swing;

import java.awt.Component;
import javax.swing.JComboBox;
import javax.swing.JList;
import javax.swing.JTabbedPane;
import javax.swing.JTable;

/** Lists, tables, combo boxes and tabbed panes, as rows to choose from. */
final class Items {
    private Items() {}

    /** Returns -1 for a component that has no rows. */
    static int count(Component c) {
        if (c instanceof JList) {
            return ((JList<?>) c).getModel().getSize();
        } else if (c instanceof JTable) {
            return ((JTable) c).getRowCount();
        } else if (c instanceof JComboBox) {
            return ((JComboBox<?>) c).getItemCount();
        }
        return c instanceof JTabbedPane ? ((JTabbedPane) c).getTabCount() : -1;
    }

    static int countSelected(Component c) {
        if (c instanceof JList) {
            return ((JList<?>) c).getSelectedIndices().length;
        } else if (c instanceof JTable) {
            return ((JTable) c).getSelectedRowCount();
        }
        return (c instanceof JComboBox ? ((JComboBox<?>) c).getSelectedIndex() : ((JTabbedPane) c).getSelectedIndex()) < 0 ? 0 : 1;
    }

    /** Says why no user could do this to the rows, or returns null. */
    static String obstacle(Component c, String method, Object[] arguments) {
        int indices = 0;
        switch (method) {
            case "setSelectedIndex":
            case "changeSelection":
                indices = 1;
                break;
            case "click":
            case "doubleClick":
            case "rightClick":
                indices = arguments.length % 2;
                break;
            case "setRowSelectionInterval":
            case "addRowSelectionInterval":
            case "setSelectionInterval":
            case "addSelectionInterval":
                indices = 2;
                break;
            case "setValueAt":
                return c instanceof JTable ? obstacleToEditing((JTable) c, (Integer) arguments[1], (Integer) arguments[2]) : null;
            default:
        }
        int count = indices == 0 ? -1 : count(c);
        for (int i = 0; i < indices && count >= 0; i++) {
            int index = (Integer) arguments[i];
            if (index < 0 || index >= count) {
                return "no such item";
            } else if (c instanceof JTabbedPane && !((JTabbedPane) c).isEnabledAt(index)) {
                return "disabled";
            }
        }
        return null;
    }

    private static String obstacleToEditing(JTable table, int row, int column) {
        if (row < 0 || row >= table.getRowCount() || column < 0 || column >= table.getColumnCount()) {
            return "no such cell";
        }
        return table.isCellEditable(row, column) ? null : "not editable";
    }
}
