// A task's last effect is seen before the task is done.
// expect: verified
// outcome: false false
// outcome: false true
// outcome: true false
// outcome: true true
import java.util.concurrent.*;

public class ForkJoinDoneLags {
    static volatile boolean ran;

    public static void main(String[] args) throws Exception {
        ForkJoinTask<?> task = new ForkJoinPool(1).submit(() -> { ran = true; });
        System.out.println(ran + " " + task.isDone());
    }
}
