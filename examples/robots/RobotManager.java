import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/** Knows the robots, and which of them can be reached. Each method that uses that table holds the lock. */
class RobotManager {
    /** Hears of changes, on the thread that makes them. */
    interface StatusListener {
        void statusChanged(Robot robot, boolean online);
    }

    private final List<Robot> robots = new ArrayList<>();
    private final Map<String, Robot> online = new HashMap<>();
    private final List<StatusListener> listeners = new CopyOnWriteArrayList<>();

    RobotManager(String... names) {
        for (String name : names) {
            Robot robot = new Robot(name);
            robots.add(robot);
            online.put(name, robot);
        }
    }

    List<Robot> getRobots() {
        return List.copyOf(robots);
    }

    void addStatusListener(StatusListener listener) {
        listeners.add(listener);
    }

    synchronized boolean isRobotOnline(String name) {
        return online.containsKey(name);
    }

    synchronized Robot getOnlineRobot(String name) {
        return online.get(name);
    }

    void setRobotOnline(Robot robot, boolean reachable) {
        boolean changed;
        synchronized (this) {
            changed = reachable ? online.put(robot.getName(), robot) == null : online.remove(robot.getName()) != null;
        }
        if (changed) {
            for (StatusListener listener : listeners) {
                listener.statusChanged(robot, reachable);
            }
        }
    }

    /** Sends commands to a robot, and returns its answer. */
    String sendSequence(String name, String sequence, Set<Robot.Option> options) {
        if (!isRobotOnline(name)) {
            return "offline";
        }
        Robot robot = getOnlineRobot(name);
        return robot.process(sequence, options);
    }
}
