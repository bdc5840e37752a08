package sojourner.swing;

import java.awt.Component;
import java.awt.GridLayout;
import java.beans.PropertyChangeEvent;
import java.beans.PropertyChangeListener;
import java.util.List;
import javax.swing.Icon;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JOptionPane;
import javax.swing.JTextField;
import javax.swing.UIManager;
import javax.swing.plaf.OptionPaneUI;

/** Fills an option pane with its message, its input and its buttons. */
final class OptionPaneLook extends OptionPaneUI implements PropertyChangeListener {
    /** From so many values on, the choice is a list rather than a combo box. */
    private static final int MANY_VALUES = 20;
    private static final List<String> CONTENTS = List.of("message", "options", "optionType", "wantsInput", "selectionValues", "initialSelectionValue");

    private JOptionPane pane;
    private Component input;

    @Override
    public void installUI(JComponent c) {
        pane = (JOptionPane) c;
        pane.setLayout(new GridLayout(0, 1));
        pane.addPropertyChangeListener(this);
        fill();
    }

    @Override
    public void propertyChange(PropertyChangeEvent change) {
        if (CONTENTS.contains(change.getPropertyName())) {
            fill();
        }
    }

    private void fill() {
        pane.removeAll();
        addMessage(pane.getMessage());
        input = pane.getWantsInput() ? newInput(pane.getSelectionValues(), pane.getInitialSelectionValue()) : null;
        if (input != null) {
            pane.add(input);
        }
        Object[] options = pane.getOptions();
        int type = pane.getOptionType();
        if (options != null) {
            for (Object option : options) {
                if (option instanceof Component) {
                    pane.add((Component) option);
                } else {
                    addButton(option instanceof Icon ? "" : option.toString(), option, true);
                }
            }
            return;
        }
        boolean asks = type == JOptionPane.YES_NO_OPTION || type == JOptionPane.YES_NO_CANCEL_OPTION;
        addButton(UIManager.getString(asks ? "OptionPane.yesButtonText" : "OptionPane.okButtonText"), JOptionPane.OK_OPTION, true);
        if (asks) {
            addButton(UIManager.getString("OptionPane.noButtonText"), JOptionPane.NO_OPTION, false);
        }
        if (type == JOptionPane.YES_NO_CANCEL_OPTION || type == JOptionPane.OK_CANCEL_OPTION) {
            addButton(UIManager.getString("OptionPane.cancelButtonText"), JOptionPane.CANCEL_OPTION, false);
        }
    }

    private void addMessage(Object message) {
        if (message instanceof Component) {
            pane.add((Component) message);
        } else if (message instanceof Object[]) {
            for (Object part : (Object[]) message) {
                addMessage(part);
            }
        } else if (message != null && !(message instanceof Icon)) {
            JLabel label = new JLabel(message.toString());
            label.setName("message");
            pane.add(label);
        }
    }

    private Component newInput(Object[] values, Object initial) {
        if (values == null) {
            JTextField field = new JTextField(initial == null ? "" : initial.toString());
            field.addActionListener(enter -> answer(JOptionPane.OK_OPTION, true));
            return field;
        } else if (values.length >= MANY_VALUES) {
            JList<Object> list = new JList<>(values);
            list.setSelectedValue(initial, false);
            return list;
        }
        JComboBox<Object> combo = new JComboBox<>(values);
        if (initial != null) {
            combo.setSelectedItem(initial);
        }
        return combo;
    }

    private void addButton(String text, Object value, boolean accepts) {
        JButton button = new JButton(text);
        button.addActionListener(click -> answer(value, accepts));
        pane.add(button);
    }

    private void answer(Object value, boolean accepts) {
        if (accepts && input != null) {
            pane.setInputValue(input instanceof JTextField ? ((JTextField) input).getText()
                : input instanceof JList ? ((JList<?>) input).getSelectedValue() : ((JComboBox<?>) input).getSelectedItem());
        }
        pane.setValue(value);
    }

    @Override public void selectInitialValue(JOptionPane of) {}
    @Override public native boolean containsCustomComponents(JOptionPane of);
}
