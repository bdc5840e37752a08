// Whoever presses the button should get to walk. But the light forgets a press that comes
// while it is switching back.
// expect: ltl
import gov.nasa.jpf.ltl.LTLSpec;

@LTLSpec("[](\"press()\" -> <>\"light == Light.WALK\")")
public class Signals {
    enum Light { DRIVE, WALK }

    static volatile Light light = Light.DRIVE;
    static volatile boolean pressed;

    static void press() {
        pressed = true;
    }

    static void control() {
        while (true) {
            if (pressed) {
                light = Light.WALK;
                light = Light.DRIVE;
                pressed = false;
            }
        }
    }

    public static void main(String[] args) {
        new Thread(Signals::control, "controller").start();
        press();
        press();
    }
}
