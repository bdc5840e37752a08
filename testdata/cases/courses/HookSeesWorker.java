// A shutdown hook races with a thread that is still running at exit.
// expect: verified
// outcome: false
// outcome: true

public class HookSeesWorker {
    static volatile boolean saved;

    public static void main(String[] args) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(saved)));
        new Thread(() -> saved = true).start();
        System.exit(0);
    }
}
