import gov.nasa.jpf.vm.Verify;
import javax.annotation.concurrent.GuardedBy;

// The stock is guarded by a lock of its own, but restock() takes the monitor of "this". No test
// with one thread would notice. To repair it, use synchronized (lock) there too.
// expect: assertion
// jars: jsr305
public class Stockroom {
    private final Object lock = new Object();
    @GuardedBy("lock") private int stock = 2;

    boolean take(int count) {
        synchronized (lock) {
            if (stock < count) {
                return false;
            }
            stock -= count;
            return true;
        }
    }

    synchronized void restock() {
        stock += 10;
    }

    public static void main(String[] args) {
        Stockroom room = new Stockroom();
        if (!room.take(Verify.getInt(1, 3))) {
            room.restock();
        }
    }
}
