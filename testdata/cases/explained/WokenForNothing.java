// expect: assertion
// flags: --spurious
public class WokenForNothing {
    static final Object bell = new Object();
    static boolean rung;

    public static void main(String[] args) throws Exception {
        synchronized (bell) {
            new Thread(() -> {
                synchronized (bell) {
                    rung = true;
                    bell.notify();
                }
            }, "ringer").start();
            bell.wait();
            assert rung;
        }
    }
}
