package sojourner.swing;

import java.awt.GridLayout;
import java.awt.event.ActionEvent;
import java.awt.event.ActionListener;
import java.beans.PropertyChangeEvent;
import java.beans.PropertyChangeListener;
import javax.swing.ComboBoxEditor;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.ListModel;
import javax.swing.event.ListDataEvent;
import javax.swing.event.ListDataListener;
import javax.swing.plaf.ComboBoxUI;
import javax.swing.plaf.basic.BasicComboBoxEditor;
import javax.swing.plaf.basic.BasicComboBoxRenderer;

/** Gives a combo box its editor, and keeps the text of that in step with the selection. */
final class ComboLook extends ComboBoxUI implements ListDataListener, PropertyChangeListener, ActionListener {
    private JComboBox<?> combo;
    private boolean open;

    @Override
    public void installUI(JComponent c) {
        combo = (JComboBox<?>) c;
        combo.setLayout(new GridLayout());
        if (combo.getModel() != null) {
            combo.getModel().addListDataListener(this);
        }
        if (combo.getRenderer() == null) {
            combo.setRenderer(new BasicComboBoxRenderer.UIResource());
        }
        combo.addPropertyChangeListener(this);
        combo.setEditor(new BasicComboBoxEditor.UIResource());
    }

    @Override
    public void propertyChange(PropertyChangeEvent change) {
        switch (change.getPropertyName()) {
            case "model":
                ((ListModel<?>) change.getNewValue()).addListDataListener(this);
                if (change.getOldValue() != null) {
                    ((ListModel<?>) change.getOldValue()).removeListDataListener(this);
                }
                contentsChanged(null);
                break;
            case "editor":
            case "editable":
            case "enabled":
                placeEditor(combo.getEditor());
                break;
            default:
        }
    }

    private void placeEditor(ComboBoxEditor editor) {
        combo.removeAll();
        if (combo.isEditable() && editor != null) {
            editor.removeActionListener(this);
            editor.addActionListener(this);
            editor.getEditorComponent().setEnabled(combo.isEnabled());
            combo.add(editor.getEditorComponent());
            contentsChanged(null);
        }
    }

    @Override
    public void contentsChanged(ListDataEvent event) {
        if (combo.isEditable() && combo.getEditor() != null) {
            combo.configureEditor(combo.getEditor(), combo.getSelectedItem());
        }
    }

    @Override public void actionPerformed(ActionEvent enter) { combo.actionPerformed(enter); }
    @Override public void intervalAdded(ListDataEvent event) { contentsChanged(event); }
    @Override public void intervalRemoved(ListDataEvent event) { contentsChanged(event); }
    @Override public void setPopupVisible(JComboBox<?> c, boolean visible) { open = visible; }
    @Override public boolean isPopupVisible(JComboBox<?> c) { return open; }
    @Override public boolean isFocusTraversable(JComboBox<?> c) { return !c.isEditable(); }
}
