// expect: deadlock
import java.util.concurrent.locks.LockSupport;

public class MergedUnparks {
    public static void main(String[] args) {
        LockSupport.unpark(Thread.currentThread());
        LockSupport.unpark(Thread.currentThread());
        LockSupport.park();
        LockSupport.park();
    }
}
