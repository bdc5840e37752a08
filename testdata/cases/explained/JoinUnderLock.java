// expect: deadlock
public class JoinUnderLock {
    static synchronized void log() {}

    public static synchronized void main(String[] args) throws Exception {
        Thread helper = new Thread(JoinUnderLock::log, "helper");
        helper.start();
        helper.join();
    }
}
