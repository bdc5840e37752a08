package autopilot;

/** The twin without the mode confusion: leaving a capture arms it again. */
public class FixedAutopilot extends Autopilot {
    @Override
    void turnRateWheel(int clicks) {
        armed |= pitch == PitchMode.CAPTURE;
        super.turnRateWheel(clicks);
    }
}
