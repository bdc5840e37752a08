import javax.swing.*;

public class Door {
    public static void main(String[] args) {
        SwingUtilities.invokeLater(() -> {
            JButton lock = new JButton("Lock"), open = new JButton("Open");
            JTextField code = new JTextField("<b>1234</b>");
            code.setName("code");
            lock.addActionListener(event -> lock.setEnabled(false));
            open.addActionListener(event -> { assert lock.isEnabled() : "it is locked"; });
            JFrame frame = new JFrame("Door");
            frame.add(lock, "West");
            frame.add(code, "Center");
            frame.add(open, "East");
            frame.setVisible(true);
        });
    }
}
