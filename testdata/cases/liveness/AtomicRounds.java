// Short atomic sections starve nobody.
// flags: --livelock
// expect: verified
import gov.nasa.jpf.vm.Verify;

public class AtomicRounds {
    static volatile boolean stop;

    public static void main(String[] args) throws Exception {
        new Thread(() -> {
            while (!stop) {
                Verify.beginAtomic();
                Verify.getBoolean();
                Verify.endAtomic();
            }
        }).start();
        stop = true;
    }
}
