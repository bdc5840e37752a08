// A thread that is about to block gets there in the end.
// flags: --livelock
// expect: verified
import java.util.concurrent.Semaphore;

public class PollsThreadState {
    public static void main(String[] args) {
        Semaphore go = new Semaphore(0);
        Thread other = new Thread(go::acquireUninterruptibly);
        other.start();
        while (other.getState() != Thread.State.WAITING) Thread.yield();
        go.release();
    }
}
