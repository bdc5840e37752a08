package autopilot;

/** The mode logic: what the knobs of the panel mean, and how the aircraft is flown in each mode. */
public class Autopilot {
    /** Who decides the rate of climb. */
    public enum PitchMode {
        /** Level flight. */
        ALT_HOLD,
        /** The standard rate, towards the altitude in the window. */
        LEVEL_CHANGE,
        /** The rate that the pilot has set with the wheel. */
        VERT_SPEED,
        /** The last stretch, which ends at the altitude in the window. */
        CAPTURE
    }

    /** Who decides the heading. */
    public enum RollMode { HDG_HOLD, HDG_SELECT }

    static final int STEP = 100;
    private static final int CEILING = 41_000;
    private static final int STEEPEST = 6 * STEP;

    protected final Aircraft aircraft = new Aircraft();
    protected PitchMode pitch = PitchMode.ALT_HOLD;
    /** Whether the approach to the selected altitude will start a capture. */
    protected boolean armed;

    private RollMode roll = RollMode.HDG_HOLD;
    private int selectedAltitude;
    private int selectedRate;
    private int selectedHeading = 90;
    private int selectedSpeed = 250;
    /** The altitude that was last held. */
    private int departure;

    public Aircraft aircraft() {
        return aircraft;
    }

    public PitchMode pitchMode() {
        return pitch;
    }

    public RollMode rollMode() {
        return roll;
    }

    public boolean isArmed() {
        return armed;
    }

    public int selectedAltitude() {
        return selectedAltitude;
    }

    public int selectedRate() {
        return selectedRate;
    }

    public int selectedHeading() {
        return selectedHeading;
    }

    public int selectedSpeed() {
        return selectedSpeed;
    }

    /** The rate of climb that the present mode asks for. */
    public int commandedRate() {
        switch (pitch) {
            case LEVEL_CHANGE:
            case CAPTURE:
                return Aircraft.clamp(toGo(), STEP);
            case VERT_SPEED:
                boolean wouldPass = armed && Integer.signum(selectedRate) == Integer.signum(toGo())
                        && Math.abs(selectedRate) > Math.abs(toGo());
                return wouldPass ? toGo() : selectedRate;
            default:
                return 0;
        }
    }

    void turnAltitudeKnob(int clicks) {
        selectedAltitude = Math.max(0, Math.min(CEILING, selectedAltitude + clicks * STEP));
        if (pitch == PitchMode.CAPTURE) {
            pullAltitudeKnob();
        }
    }

    /** Sets off for the altitude in the window. */
    void pullAltitudeKnob() {
        if (toGo() == 0) {
            hold();
        } else {
            pitch = PitchMode.LEVEL_CHANGE;
            armed = true;
        }
    }

    /** Levels off here. */
    void pushAltitudeKnob() {
        selectedAltitude = aircraft.altitude();
        hold();
    }

    /** Hands the rate of a climb or a descent to the pilot. The wheel is locked in level flight. */
    void turnRateWheel(int clicks) {
        if (pitch == PitchMode.ALT_HOLD) {
            return;
        }
        int from = pitch == PitchMode.VERT_SPEED ? selectedRate : commandedRate();
        selectedRate = Aircraft.clamp(from + clicks * STEP, STEEPEST);
        pitch = PitchMode.VERT_SPEED; // From CAPTURE, this kills the capture: it is no longer armed.
    }

    void turnHeadingKnob(int clicks) {
        selectedHeading = Math.floorMod(selectedHeading + clicks * 10, 360);
    }

    void pullHeadingKnob() {
        roll = RollMode.HDG_SELECT;
    }

    void pushHeadingKnob() {
        roll = RollMode.HDG_HOLD;
    }

    void turnSpeedKnob(int clicks) {
        selectedSpeed = Math.max(180, Math.min(320, selectedSpeed + clicks * 10));
    }

    /** Flies one frame, and then makes the changes of mode that need no pilot. */
    void fly() {
        aircraft.climb(commandedRate());
        aircraft.accelerateTowards(selectedSpeed);
        if (roll == RollMode.HDG_SELECT) {
            aircraft.turnTowards(selectedHeading);
        }
        if (toGo() == 0 && (armed || pitch == PitchMode.CAPTURE)) {
            hold();
        } else if (armed && Math.abs(toGo()) <= STEP && aircraft.altitude() != departure) {
            pitch = PitchMode.CAPTURE;
            armed = false;
        }
    }

    private void hold() {
        pitch = PitchMode.ALT_HOLD;
        armed = false;
        selectedRate = 0;
        departure = aircraft.altitude();
        aircraft.levelOff();
    }

    private int toGo() {
        return selectedAltitude - aircraft.altitude();
    }
}
