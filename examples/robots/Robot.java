import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;

/** A robot in the field, as the control room sees it. */
class Robot {
    /** How a robot takes a command. */
    enum Option { FORCED, QUEUED, SINGLE_STEP }

    private static final int QUEUE_LENGTH = 4;

    private final String name;
    private final Deque<String> queue = new ArrayDeque<>();
    private String running;

    Robot(String name) {
        this.name = name;
    }

    String getName() {
        return name;
    }

    /** Takes a sequence of commands, separated by semicolons, and says what became of it. */
    synchronized String process(String sequence, Set<Option> options) {
        if (options.contains(Option.FORCED)) {
            queue.clear();
            running = null;
        } else if (running != null && !options.contains(Option.QUEUED)) {
            return "busy with " + running;
        }
        for (String command : sequence.split(";")) {
            if (queue.size() == QUEUE_LENGTH) {
                return "queue full";
            }
            queue.add(command.trim());
            if (options.contains(Option.SINGLE_STEP)) {
                break;
            }
        }
        if (running == null) {
            running = queue.poll();
        }
        return "runs " + running;
    }
}
