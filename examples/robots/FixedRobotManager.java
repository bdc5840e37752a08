import java.util.Set;

/** The twin without the race: it asks once, and tests the answer. */
class FixedRobotManager extends RobotManager {
    FixedRobotManager(String... names) {
        super(names);
    }

    @Override
    String sendSequence(String name, String sequence, Set<Robot.Option> options) {
        Robot robot = getOnlineRobot(name);
        return robot == null ? "offline" : robot.process(sequence, options);
    }
}
