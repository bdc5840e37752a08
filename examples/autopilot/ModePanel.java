package autopilot;

import java.awt.Canvas;
import java.awt.Color;
import java.awt.Font;
import java.awt.Frame;
import java.awt.Graphics;
import java.awt.event.MouseEvent;
import java.awt.event.MouseListener;
import java.util.function.Consumer;

/** A trainer for an airliner's mode control panel. It draws its own controls, and its only input is a click. */
@SuppressWarnings({"serial", "this-escape"})
public class ModePanel extends Canvas implements MouseListener {
    private static final int WIDE = 640;
    private static final int HIGH = 480;
    private static final int KEY_WIDTH = 44;
    private static final int KEY_HEIGHT = 22;

    /** A key, by its centre. */
    private static final class Key {
        final String label;
        final int x;
        final int y;
        final Consumer<ModePanel> press;

        Key(String label, int x, int y, Consumer<ModePanel> press) {
            this.label = label;
            this.x = x;
            this.y = y;
            this.press = press;
        }

        boolean contains(int atX, int atY) {
            return Math.abs(atX - x) <= KEY_WIDTH / 2 && Math.abs(atY - y) <= KEY_HEIGHT / 2;
        }
    }

    private static final Key[] KEYS = {
        new Key("+", 100, 110, panel -> panel.autopilot.turnSpeedKnob(1)),
        new Key("-", 50, 110, panel -> panel.autopilot.turnSpeedKnob(-1)),
        new Key("+", 250, 110, panel -> panel.autopilot.turnHeadingKnob(1)),
        new Key("-", 200, 110, panel -> panel.autopilot.turnHeadingKnob(-1)),
        new Key("PULL", 250, 140, panel -> panel.autopilot.pullHeadingKnob()),
        new Key("PUSH", 200, 140, panel -> panel.autopilot.pushHeadingKnob()),
        new Key("+", 400, 110, panel -> panel.autopilot.turnAltitudeKnob(1)),
        new Key("-", 350, 110, panel -> panel.autopilot.turnAltitudeKnob(-1)),
        new Key("PULL", 400, 140, panel -> panel.autopilot.pullAltitudeKnob()),
        new Key("PUSH", 350, 140, panel -> panel.autopilot.pushAltitudeKnob()),
        new Key("UP", 550, 110, panel -> panel.autopilot.turnRateWheel(1)),
        new Key("DOWN", 500, 110, panel -> panel.autopilot.turnRateWheel(-1)),
        new Key("INIT", 490, 440, ModePanel::reset),
        new Key("FLY", 550, 440, panel -> panel.autopilot.fly()),
    };

    private Autopilot autopilot;

    public ModePanel() {
        reset();
        setSize(WIDE, HIGH);
        setBackground(Color.DARK_GRAY);
        addMouseListener(this);
    }

    public static void main(String[] args) {
        Frame frame = new Frame("Mode control panel");
        frame.add(new ModePanel());
        frame.pack();
        frame.setVisible(true);
    }

    Autopilot autopilot() {
        return autopilot;
    }

    private void reset() {
        autopilot = Boolean.getBoolean("autopilot.fixed") ? new FixedAutopilot() : new Autopilot();
    }

    @Override
    public void mouseClicked(MouseEvent click) {
        for (Key key : KEYS) {
            if (key.contains(click.getX(), click.getY())) {
                key.press.accept(this);
                repaint();
            }
        }
    }

    @Override
    public void mousePressed(MouseEvent event) {}

    @Override
    public void mouseReleased(MouseEvent event) {}

    @Override
    public void mouseEntered(MouseEvent event) {}

    @Override
    public void mouseExited(MouseEvent event) {}

    @Override
    public void paint(Graphics g) {
        g.setFont(new Font(Font.MONOSPACED, Font.BOLD, 13));
        paintWindow(g, 75, "SPEED", autopilot.selectedSpeed());
        paintWindow(g, 225, "HEADING", autopilot.selectedHeading());
        paintWindow(g, 375, "ALTITUDE", autopilot.selectedAltitude());
        paintWindow(g, 525, "V/S", autopilot.selectedRate());
        for (Key key : KEYS) {
            g.setColor(Color.LIGHT_GRAY);
            g.fillRect(key.x - KEY_WIDTH / 2, key.y - KEY_HEIGHT / 2, KEY_WIDTH, KEY_HEIGHT);
            g.setColor(Color.BLACK);
            g.drawString(key.label, key.x - 4 * key.label.length(), key.y + 5);
        }
        paintModes(g);
        paintAltitudeTape(g);
    }

    private static void paintWindow(Graphics g, int centre, String title, int value) {
        g.setColor(Color.WHITE);
        g.drawString(title, centre - 4 * title.length(), 45);
        g.setColor(Color.BLACK);
        g.fillRect(centre - 47, 55, 94, 32);
        g.setColor(Color.ORANGE);
        g.drawString(Integer.toString(value), centre - 20, 76);
    }

    /** The annunciator is the only sign that a capture is no longer armed. */
    private void paintModes(Graphics g) {
        g.setColor(Color.BLACK);
        g.fillRect(28, 190, 410, 260);
        g.setColor(Color.GREEN);
        g.drawString(autopilot.aircraft().speed() + " KT", 45, 212);
        g.drawString(autopilot.rollMode() + " " + autopilot.aircraft().heading(), 150, 212);
        g.drawString(autopilot.pitchMode().toString(), 320, 212);
        if (autopilot.isArmed()) {
            g.setColor(Color.CYAN);
            g.drawString("ALT ARMED", 320, 230);
        }
    }

    private void paintAltitudeTape(Graphics g) {
        int altitude = autopilot.aircraft().altitude();
        for (int mark = -3; mark <= 3; mark++) {
            int feet = altitude + mark * Autopilot.STEP;
            int y = 345 - 30 * mark;
            g.setColor(feet == autopilot.selectedAltitude() ? Color.MAGENTA : Color.WHITE);
            g.drawLine(340, y, 350, y);
            g.drawString(Integer.toString(feet), 358, y + 5);
        }
        g.setColor(Color.YELLOW);
        g.drawLine(120, 345, 260, 345 - autopilot.aircraft().climbRate() / 10);
    }
}
