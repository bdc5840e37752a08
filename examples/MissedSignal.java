// A planner and an executive wake each other in turn. Each keeps a copy of its event's count,
// and waits only if the count has not moved since. But the comparison is made outside the
// monitor: a signal that comes between it and the wait is lost, and then both tasks wait for
// ever. To repair it, move the comparison into Event.await, as the condition of a while loop.
// expect: deadlock
public class MissedSignal {
    static class Event {
        // Counts modulo 3, which is enough to see a change and keeps the states finite.
        volatile int count;

        synchronized void signal() {
            count = (count + 1) % 3;
            notifyAll();
        }

        synchronized void await() throws InterruptedException {
            wait();
        }
    }

    static class Task extends Thread {
        private final Event mine;
        private final Event theirs;
        private int seen;

        Task(String name, Event mine, Event theirs) {
            super(name);
            this.mine = mine;
            this.theirs = theirs;
            seen = mine.count;
        }

        @Override
        public void run() {
            try {
                while (true) {
                    if (seen == mine.count) {
                        mine.await();
                    }
                    seen = mine.count;
                    theirs.signal();
                }
            } catch (InterruptedException stop) {
                // An interrupt ends the task.
            }
        }
    }

    public static void main(String[] args) {
        Event goalSet = new Event();
        Event planReady = new Event();
        Task planner = new Task("planner", goalSet, planReady);
        Task executive = new Task("executive", planReady, goalSet);
        goalSet.signal();
        planner.start();
        executive.start();
    }
}
