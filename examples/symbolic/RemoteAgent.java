import gov.nasa.jpf.abstraction.Abstract;
import gov.nasa.jpf.vm.Verify;

/**
 * The deadlock that stopped Deep Space 1's Remote Agent in flight. A planner and an executive wake each other
 * through events, whose counts grow for ever. Four sensors, each with 64 bits of state, add more than 10^60 states.
 *
 * sojourner scan RemoteAgent.java                             flags Event.count
 * sojourner check --slice --search guided RemoteAgent.java    finds the missed signal
 * sojourner check --slice RemoteAgent.java -- mended          verifies the cure
 */
public class RemoteAgent {
    static class Event {
        int count, seen;

        synchronized void signal() {
            count++;
            notifyAll();
        }

        /** A signal that comes between the test and the wait is missed. */
        void awaitFaulty() throws InterruptedException {
            if (count == seen) {
                synchronized (this) {
                    wait();
                }
            }
            seen = count;
        }

        synchronized void awaitMended() throws InterruptedException {
            while (count == seen) wait();
            seen = count;
        }
    }

    static class Sensor extends Thread {
        long reading;

        @Override
        public void run() {
            while (true) reading = reading * 6364136223846793005L + (Verify.getBoolean() ? 1 : 3);
        }
    }

    static void converse(Event heard, Event answer, boolean mended) {
        try {
            while (true) {
                if (mended) heard.awaitMended();
                else heard.awaitFaulty();
                answer.signal();
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    public static void main(String[] args) {
        boolean mended = args.length > 0;
        Event plan = new Event(), done = new Event();
        Abstract.remove(plan.count);
        Abstract.remove(plan.seen);
        Abstract.addBoolean("NO_NEWS", plan.count == plan.seen);
        for (int i = 0; i < 4; i++) {
            Sensor sensor = new Sensor();
            sensor.setDaemon(true);
            sensor.start();
        }
        new Thread(() -> converse(plan, done, mended), "executive").start();
        new Thread(() -> converse(done, plan, mended), "planner").start();
        plan.signal();
    }
}
