/** Calls each robot in turn, and tells the manager which of them answer. */
class StatusPoller extends Thread {
    private static final int SWEEPS = 2;
    private static final int PAUSE_MILLIS = 500;

    private final RobotManager manager;
    private volatile boolean cancelled;

    StatusPoller(RobotManager manager) {
        super("poller");
        this.manager = manager;
        setDaemon(true);
    }

    void cancel() {
        cancelled = true;
    }

    @Override
    public void run() {
        try {
            for (int sweep = 0; sweep < SWEEPS && !cancelled; sweep++) {
                for (Robot robot : manager.getRobots()) {
                    manager.setRobotOnline(robot, answers(robot, sweep));
                }
                Thread.sleep(PAUSE_MILLIS);
            }
        } catch (InterruptedException e) {
            interrupt();
        }
    }

    /** Stands for the radio. The scout is behind a ridge during the first sweep. */
    private static boolean answers(Robot robot, int sweep) {
        return sweep > 0 || !robot.getName().equals("scout");
    }
}
