// No thread is owed a turn while another stays in an atomic section.
// flags: --livelock
// expect: livelock
import gov.nasa.jpf.vm.Verify;

public class AtomicForEver {
    static volatile boolean stop;

    public static void main(String[] args) throws Exception {
        new Thread(() -> {
            while (!stop) {
                Verify.beginAtomic();
                while (!stop && Verify.getBoolean()) { }
                Verify.endAtomic();
            }
        }).start();
        stop = true;
    }
}
