// A gate that reports no room for others wakes only its first waiter.
// expect: deadlock
import java.util.concurrent.locks.*;

public class OwnGateWakesOne {
    static class Gate extends AbstractQueuedSynchronizer {
        protected boolean tryAcquire(int unused) { return getState() == 1; }
        protected boolean tryRelease(int unused) { setState(1); return true; }
    }

    public static void main(String[] args) throws Exception {
        Gate gate = new Gate();
        new Thread(() -> gate.acquire(1)).start();
        new Thread(() -> gate.acquire(1)).start();
        gate.release(1);
    }
}
