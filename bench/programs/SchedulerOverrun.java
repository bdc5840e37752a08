// Scheduler's kernel, but a deleted helper's budget is refunded without first refilling the
// primary's. If the helper spends a tick and deletes itself before the primary has run in that
// period, the primary is granted that tick again. Should every task then use all that it has,
// the display is starved. Argument: major frames.
// expect: assertion
// args: 2
public class SchedulerOverrun {
    public static void main(String[] args) throws InterruptedException {
        Scheduler.boot(new Scheduler.Kernel(Integer.parseInt(args[0]), false));
    }
}
