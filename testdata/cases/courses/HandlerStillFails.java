// An exception that reaches a thread's handler is still uncaught.
// expect: exception java.lang.IllegalStateException

public class HandlerStillFails {
    public static void main(String[] args) throws Exception {
        Thread worker = new Thread(() -> { throw new IllegalStateException(); });
        worker.setUncaughtExceptionHandler((thread, e) -> System.out.println("handled"));
        worker.start();
    }
}
