// An owner pushes and pops jobs at one end of a ring while thieves steal from the other; only
// the last job is fought over with a compare-and-set. Each job is done exactly once.
// Stresses volatile indices and array elements. Arguments: thieves, jobs, tries for each thief.
// expect: verified
// args: 2 4 2
import java.util.concurrent.atomic.AtomicInteger;

public class WorkStealing {
    static final int NOTHING = 0;

    static final class Deque {
        final int[] ring;
        final AtomicInteger top = new AtomicInteger();
        volatile int bottom;

        Deque(int capacity) {
            ring = new int[capacity];
        }

        void push(int job) {
            int end = bottom;
            ring[end % ring.length] = job;
            bottom = end + 1;
        }

        int pop() {
            int last = bottom - 1;
            bottom = last;
            int first = top.get();
            if (first < last) return ring[last % ring.length];
            boolean won = first == last && top.compareAndSet(first, first + 1);
            bottom = last + 1;
            return won ? ring[last % ring.length] : NOTHING;
        }

        int steal() {
            int first = top.get();
            if (first >= bottom) return NOTHING;
            int job = ring[first % ring.length];
            return top.compareAndSet(first, first + 1) ? job : NOTHING;
        }
    }

    /** A job is one bit, so a set of them is an int. */
    static int merge(int done, int jobs) {
        assert (done & jobs) == 0 : "a job was done twice";
        return done | jobs;
    }

    static final class Thief extends Thread {
        final Deque deque;
        final int tries;
        int stolen;

        Thief(Deque deque, int tries) {
            this.deque = deque;
            this.tries = tries;
        }

        @Override
        public void run() {
            int done = 0;
            for (int i = 0; i < tries; i++) done = merge(done, deque.steal());
            stolen = done;
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thief[] thieves = new Thief[Integer.parseInt(args[0])];
        int jobs = Integer.parseInt(args[1]);
        Deque deque = new Deque(jobs);
        for (int i = 0; i < thieves.length; i++) thieves[i] = new Thief(deque, Integer.parseInt(args[2]));
        for (Thief thief : thieves) thief.start();
        int done = 0;
        for (int i = 0; i < jobs; i++) {
            deque.push(1 << i);
            if (i % 2 == 1) done = merge(done, deque.pop());
        }
        for (int job = deque.pop(); job != NOTHING; job = deque.pop()) done = merge(done, job);
        for (Thief thief : thieves) {
            thief.join();
            done = merge(done, thief.stolen);
        }
        assert done == (1 << jobs) - 1 : "a job was lost";
    }
}
