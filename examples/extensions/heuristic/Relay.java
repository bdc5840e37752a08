/** Runners in a ring each take two batons. They can deadlock, unless the argument is "ordered". */
public class Relay {
    static final int RUNNERS = 6;

    public static void main(String[] args) {
        Object[] batons = new Object[RUNNERS];
        for (int i = 0; i < RUNNERS; i++) batons[i] = new Object();
        for (int i = 0; i < RUNNERS; i++) {
            int next = (i + 1) % RUNNERS;
            boolean swap = args.length > 0 && next < i;
            Object first = batons[swap ? next : i], second = batons[swap ? i : next];
            new Thread(() -> handOver(first, second), "runner-" + i).start();
        }
    }

    static void handOver(Object first, Object second) {
        synchronized (first) {
            synchronized (second) {}
        }
    }
}
