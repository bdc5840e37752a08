// A field updater interleaves with ordinary accesses to its field.
// expect: verified
// outcome: 10
// outcome: 11
import java.util.concurrent.atomic.*;

public class UpdaterBesidePlainWrite {
    static final AtomicIntegerFieldUpdater<UpdaterBesidePlainWrite> COUNT = AtomicIntegerFieldUpdater.newUpdater(UpdaterBesidePlainWrite.class, "count");
    volatile int count;

    public static void main(String[] args) throws Exception {
        UpdaterBesidePlainWrite box = new UpdaterBesidePlainWrite();
        Thread other = new Thread(() -> COUNT.incrementAndGet(box));
        other.start();
        box.count += 10;
        other.join();
        System.out.println(box.count);
    }
}
