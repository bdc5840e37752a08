// Writers bump a version and then bring an index up to it, each stage under its own lock.
// The one reader allows for a first writer that is still at work, but expects an index once there
// is a second version. It fails only if it looks while two writers are between their stages and
// none has finished. Argument: threads.
// expect: assertion
// args: 60
public class TwoStageUpdate {
    static final Object versionLock = new Object();
    static final Object indexLock = new Object();
    static int version;
    static int indexed;

    static void write() {
        int mine;
        synchronized (versionLock) {
            mine = ++version;
        }
        synchronized (indexLock) {
            indexed = Math.max(indexed, mine);
        }
    }

    static void read() {
        int seen;
        synchronized (versionLock) {
            seen = version;
        }
        synchronized (indexLock) {
            assert indexed > 0 || seen < 2 : "version " + seen + " has no index at all";
        }
    }

    public static void main(String[] args) {
        int threads = Integer.parseInt(args[0]);
        for (int i = 1; i < threads; i++) new Thread(TwoStageUpdate::write).start();
        new Thread(TwoStageUpdate::read).start();
    }
}
