// A time-partitioned real-time kernel in the manner of DEOS. Each task has a budget of ticks in
// each of its periods, and the budgets add up to the whole processor. The promise is that a task
// which wants its budget gets it, whatever the others do. Five tasks and a timer are six threads:
// the timer may interrupt at any moment, and the tasks choose their system calls freely.
// SchedulerOverrun is the same kernel with a bug in its accounts. Argument: major frames.
// expect: verified
// args: 4
import gov.nasa.jpf.vm.Verify;

public class Scheduler {
    static final int MINOR_FRAME = 3;
    static final int MAJOR_FRAME = 2 * MINOR_FRAME;
    static final int HELPER_BUDGET = 2;

    enum Status { READY, AWAITING_PERIOD, DORMANT }

    /** The wire from the timer to the processor. */
    static final class InterruptLine {
        private boolean raised;
        private boolean halted;

        /** Waits for the interrupt to be served, and returns false once the system has halted. */
        synchronized boolean raise() throws InterruptedException {
            raised = true;
            notify();
            while (raised) wait();
            return !halted;
        }

        synchronized boolean isRaised() {
            return raised;
        }

        synchronized void await() throws InterruptedException {
            while (!raised) wait();
        }

        synchronized void acknowledge(boolean halt) {
            raised = false;
            halted = halt;
            notify();
        }
    }

    /** The kernel's record of a task. */
    static final class Task {
        final String name;
        final int period;
        Status status;
        int budget;
        int remaining;
        /** The period that "remaining" belongs to. Budgets are refilled lazily, on first use. */
        int refilledIn = -1;
        /** Ticks still due in this period. Only the audit reads it; the kernel never does. */
        int owed;
        /** Whether the task's thread is parked. Guarded by this record's monitor. */
        boolean suspended;

        Task(String name, int period, int budget, Status status) {
            this.name = name;
            this.period = period;
            this.budget = budget;
            this.status = status;
            owed = budget;
        }
    }

    /** Checks the promise from the outside, without trusting the kernel's own accounts. */
    static final class Audit {
        static void served(Task task) {
            if (task.owed > 0) task.owed--;
        }

        static void waived(Task task) {
            task.owed = 0;
        }

        static void periodEnded(Task task) {
            assert task.owed == 0 : task.name + " was denied " + task.owed + " of its " + task.budget + " ticks";
            task.owed = task.budget;
        }
    }

    /** It needs no lock: its code runs in the thread of the one task that has the processor. */
    static final class Kernel {
        final InterruptLine line = new InterruptLine();
        final Task control = new Task("control", MINOR_FRAME, 1, Status.READY);
        final Task helper = new Task("helper", MAJOR_FRAME, 0, Status.DORMANT);
        final Task primary = new Task("primary", MAJOR_FRAME, 3, Status.READY);
        final Task display = new Task("display", MAJOR_FRAME, 1, Status.READY);
        final Task idle = new Task("idle", MAJOR_FRAME, 0, Status.READY);
        /** Shorter periods come first, which meets every deadline since the periods are harmonic. */
        final Task[] byPriority = {control, helper, primary, display};
        final int lifetime;
        final boolean refillsBeforeRefund;
        int now;
        Task running;

        Kernel(int frames, boolean refillsBeforeRefund) {
            lifetime = frames * MAJOR_FRAME;
            this.refillsBeforeRefund = refillsBeforeRefund;
            running = mostUrgent();
        }

        private void refill(Task task) {
            int period = now / task.period;
            if (task.refilledIn != period) {
                task.refilledIn = period;
                task.remaining = task.budget;
            }
        }

        private Task mostUrgent() {
            for (Task task : byPriority) {
                if (task.status != Status.READY) continue;
                refill(task);
                if (task.remaining > 0) return task;
            }
            return idle;
        }

        /** Serves the timer's interrupt. */
        void tick() {
            if (running != idle) running.remaining--;
            Audit.served(running);
            now++;
            for (Task task : byPriority) {
                if (now % task.period != 0) continue;
                Audit.periodEnded(task);
                if (task.status == Status.AWAITING_PERIOD) task.status = Status.READY;
            }
            running = mostUrgent();
            line.acknowledge(now == lifetime);
        }

        void awaitNextPeriod() {
            running.status = Status.AWAITING_PERIOD;
            Audit.waived(running);
            running = mostUrgent();
        }

        /** Carves the helper's budget out of the primary's, from the next period on. */
        void createHelper() {
            primary.budget -= HELPER_BUDGET;
            helper.budget = HELPER_BUDGET;
            helper.status = Status.AWAITING_PERIOD;
        }

        /** Returns the helper's budget to the primary, with what is left of it in this period. */
        void deleteHelper() {
            // Otherwise the primary's late refill grants again the ticks that the helper has spent.
            if (refillsBeforeRefund) refill(primary);
            primary.budget += helper.budget;
            primary.remaining += helper.remaining;
            helper.budget = 0;
            helper.remaining = 0;
            helper.status = Status.DORMANT;
            Audit.waived(helper);
            running = mostUrgent();
        }
    }

    /** A task's code: whenever it has the processor, it makes any call that it is allowed. */
    static final class Application extends Thread {
        final Kernel kernel;
        final Task task;

        Application(Kernel kernel, Task task) {
            super(task.name);
            this.kernel = kernel;
            this.task = task;
            setDaemon(true);
        }

        void act() throws InterruptedException {
            boolean mayCreate = task == kernel.primary && kernel.helper.status == Status.DORMANT;
            if (task == kernel.idle || kernel.line.isRaised() || Verify.getBoolean()) {
                kernel.line.await(); // it computes until the interrupt
                kernel.tick();
            } else if (task == kernel.helper && Verify.getBoolean()) {
                kernel.deleteHelper();
            } else if (mayCreate && Verify.getBoolean()) {
                kernel.createHelper();
            } else {
                kernel.awaitNextPeriod();
            }
        }

        @Override
        public void run() {
            try {
                synchronized (task) {
                    task.notify(); // boot is waiting for this thread to park
                    while (true) {
                        task.suspended = true;
                        while (task.suspended) task.wait();
                        while (kernel.running == task) {
                            act();
                            if (kernel.now == kernel.lifetime) return;
                        }
                        switchTo(kernel.running);
                    }
                }
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }
    }

    static void switchTo(Task task) {
        synchronized (task) {
            task.suspended = false;
            task.notify();
        }
    }

    static void launch(Kernel kernel, Task task) throws InterruptedException {
        synchronized (task) {
            new Application(kernel, task).start();
            while (!task.suspended) task.wait();
        }
    }

    static void boot(Kernel kernel) throws InterruptedException {
        for (Task task : kernel.byPriority) launch(kernel, task);
        launch(kernel, kernel.idle);
        switchTo(kernel.running);
        Thread.currentThread().setName("timer");
        while (kernel.line.raise()) Thread.yield();
    }

    public static void main(String[] args) throws InterruptedException {
        boot(new Kernel(Integer.parseInt(args[0]), true));
    }
}
