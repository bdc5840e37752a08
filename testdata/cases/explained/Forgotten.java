// expect: assertion
import java.lang.ref.WeakReference;

/** Recording must not keep an object alive, and must name it after it has died. */
public class Forgotten {
    static class Session {
        int uses;
    }

    public static void main(String[] args) throws Exception {
        Session session = new Session();
        session.uses = 3;
        int uses = session.uses;
        WeakReference<Session> weak = new WeakReference<>(session);
        session = null;
        new Thread(() -> {}, "brief").start();
        for (int i = 0; i < 200; i++) {
            long[] junk = new long[20_000];
        }
        System.gc();
        assert weak.get() != null : uses;
    }
}
