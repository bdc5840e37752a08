package autopilot;

/** The aircraft, in steps of one frame of the simulation. Heights are in feet. */
public class Aircraft {
    private int altitude;
    private int climbRate;
    private int heading = 90;
    private int speed = 250;

    public int altitude() {
        return altitude;
    }

    public int climbRate() {
        return climbRate;
    }

    public int heading() {
        return heading;
    }

    public int speed() {
        return speed;
    }

    /** Flies a frame at a rate of climb. Leaving level flight takes a frame of its own. */
    void climb(int feet) {
        if (climbRate != 0) {
            altitude += feet;
        }
        climbRate = feet;
    }

    void levelOff() {
        climbRate = 0;
    }

    /** Turns by at most ten degrees, the shorter way. */
    void turnTowards(int course) {
        int error = Math.floorMod(course - heading + 180, 360) - 180;
        heading = Math.floorMod(heading + clamp(error, 10), 360);
    }

    void accelerateTowards(int knots) {
        speed += clamp(knots - speed, 5);
    }

    static int clamp(int value, int limit) {
        return Math.max(-limit, Math.min(limit, value));
    }
}
