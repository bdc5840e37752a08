// A delay queue releases a job only when it is due, and the later one may be alone by then.
// expect: verified
// outcome: 10 20
// outcome: 20 10
import java.util.concurrent.*;

public class DelayQueueOrder {
    static class Job implements Delayed {
        final long millis, due;
        Job(long millis) { this.millis = millis; due = System.nanoTime() + millis * 1_000_000; }
        public long getDelay(TimeUnit unit) { return unit.convert(due - System.nanoTime(), TimeUnit.NANOSECONDS); }
        public int compareTo(Delayed other) { return Long.compare(due, ((Job) other).due); }
    }

    public static void main(String[] args) throws Exception {
        DelayQueue<Job> queue = new DelayQueue<>();
        Job late = new Job(20), soon = new Job(10);
        new Thread(() -> { queue.add(late); queue.add(soon); }).start();
        System.out.println(queue.take().millis + " " + queue.take().millis);
    }
}
