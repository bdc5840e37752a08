// A forked task is run by the thread that joins it or by a worker.
// expect: verified
// outcome: true
// outcome: false
import java.util.concurrent.*;

public class ForkJoinHelperOrWorker {
    public static void main(String[] args) throws Exception {
        System.out.println(ForkJoinTask.adapt(Thread::currentThread).fork().join() == Thread.currentThread());
    }
}
