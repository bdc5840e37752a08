// A shutdown hook runs after the last thread has ended.
// expect: verified
// outcome: true

public class HookAfterLastThread {
    static volatile boolean saved;

    public static void main(String[] args) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(saved)));
        new Thread(() -> saved = true).start();
    }
}
