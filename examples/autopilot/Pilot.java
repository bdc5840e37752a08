package autopilot;

/** The pilot's mental model, which knows nothing of modes: the aircraft goes to the altitude in the window. */
public class Pilot {
    enum Motion { CLIMB, HOLD, DESCEND }

    /** Compares what the pilot expects with what the autopilot is doing. */
    public void check(ModePanel panel) {
        Autopilot autopilot = panel.autopilot();
        int toGo = autopilot.selectedAltitude() - autopilot.aircraft().altitude();
        Motion expected = toGo >= 100 ? Motion.CLIMB : toGo <= -100 ? Motion.DESCEND : Motion.HOLD;
        int rate = autopilot.commandedRate();
        Motion actual = rate > 0 ? Motion.CLIMB : rate < 0 ? Motion.DESCEND : Motion.HOLD;
        assert expected == actual : "mode confusion at " + autopilot.aircraft().altitude() + " ft: the pilot expects "
                + expected + ", and " + autopilot.pitchMode() + " gives " + actual;
    }
}
