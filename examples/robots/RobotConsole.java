import java.awt.BorderLayout;
import java.awt.GridLayout;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import javax.swing.BorderFactory;
import javax.swing.DefaultListModel;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.JComponent;
import javax.swing.JFrame;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JMenu;
import javax.swing.JMenuBar;
import javax.swing.JMenuItem;
import javax.swing.JOptionPane;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import javax.swing.ListSelectionModel;
import javax.swing.SwingUtilities;
import javax.swing.WindowConstants;

/** A control room's window: pick a robot, type commands, and send them. Give the argument "fixed" for the sound twin. */
public final class RobotConsole {
    private final RobotManager manager;
    private final JFrame frame = new JFrame("Robot Manager");
    private final DefaultListModel<String> rows = new DefaultListModel<>();
    private final JList<String> robots = new JList<>(rows);
    private final JTextField command = new JTextField(20);
    private final Map<Robot.Option, JCheckBox> options = new EnumMap<>(Robot.Option.class);
    private final JButton send = new JButton("Send");
    private final JTextArea log = new JTextArea(8, 40);
    private StatusPoller poller;

    private RobotConsole(RobotManager manager) {
        this.manager = manager;
        manager.addStatusListener((robot, online) -> SwingUtilities.invokeLater(() -> showStatus(robot, online)));
        frame.setJMenuBar(menus());
        frame.add(robotPanel(), BorderLayout.WEST);
        frame.add(commandPanel(), BorderLayout.CENTER);
        frame.add(logPanel(), BorderLayout.SOUTH);
        frame.setDefaultCloseOperation(WindowConstants.EXIT_ON_CLOSE);
        frame.pack();
    }

    private JMenuBar menus() {
        JMenuItem clear = new JMenuItem("Clear log");
        clear.addActionListener(event -> log.setText(""));
        JMenuItem quit = new JMenuItem("Quit");
        quit.addActionListener(event -> {
            if (JOptionPane.showConfirmDialog(frame, "Leave the robots alone?", "Quit", JOptionPane.YES_NO_OPTION) == JOptionPane.YES_OPTION) {
                frame.dispose();
            }
        });
        JMenu menu = new JMenu("Console");
        menu.add(clear);
        menu.addSeparator();
        menu.add(quit);
        JMenuBar bar = new JMenuBar();
        bar.add(menu);
        return bar;
    }

    private JComponent robotPanel() {
        for (Robot robot : manager.getRobots()) {
            rows.addElement(robot.getName());
        }
        robots.setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
        robots.addListSelectionListener(event -> send.setEnabled(!robots.isSelectionEmpty()));
        JCheckBox acquire = new JCheckBox("acquire status");
        acquire.addActionListener(event -> acquireStatus(acquire.isSelected()));
        JPanel panel = new JPanel(new BorderLayout());
        panel.setBorder(BorderFactory.createTitledBorder("Robots"));
        panel.add(new JScrollPane(robots), BorderLayout.CENTER);
        panel.add(acquire, BorderLayout.SOUTH);
        return panel;
    }

    private JComponent commandPanel() {
        JLabel label = new JLabel("Command:");
        label.setLabelFor(command);
        JPanel panel = new JPanel(new GridLayout(0, 1));
        panel.add(label);
        panel.add(command);
        for (Robot.Option option : Robot.Option.values()) {
            options.put(option, new JCheckBox(option.name()));
            panel.add(options.get(option));
        }
        send.setEnabled(false);
        send.addActionListener(event -> sendCommand());
        panel.add(send);
        return panel;
    }

    private JComponent logPanel() {
        log.setEditable(false);
        JScrollPane pane = new JScrollPane(log);
        pane.setBorder(BorderFactory.createTitledBorder("Log"));
        return pane;
    }

    private void acquireStatus(boolean wanted) {
        if (wanted) {
            poller = new StatusPoller(manager);
            poller.start();
        } else {
            poller.cancel();
        }
    }

    private void showStatus(Robot robot, boolean online) {
        rows.set(manager.getRobots().indexOf(robot), online ? robot.getName() : robot.getName() + " (offline)");
    }

    private void sendCommand() {
        if (command.getText().isBlank()) {
            JOptionPane.showMessageDialog(frame, "Type a command first.");
            return;
        }
        Set<Robot.Option> chosen = EnumSet.noneOf(Robot.Option.class);
        options.forEach((option, box) -> {
            if (box.isSelected()) {
                chosen.add(option);
            }
        });
        String name = manager.getRobots().get(robots.getSelectedIndex()).getName();
        log.append(name + ": " + manager.sendSequence(name, command.getText(), chosen) + "\n");
    }

    public static void main(String[] args) {
        String[] names = {"digger", "hauler", "scout", "surveyor"};
        RobotManager manager = args.length > 0 && args[0].equals("fixed") ? new FixedRobotManager(names) : new RobotManager(names);
        SwingUtilities.invokeLater(() -> new RobotConsole(manager).frame.setVisible(true));
    }
}
