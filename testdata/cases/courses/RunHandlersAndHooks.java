// Handlers, groups and hooks run as they do under java.
// expect: output

public class RunHandlersAndHooks {
    public static void main(String[] args) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        Thread.setDefaultUncaughtExceptionHandler((thread, e) -> System.out.println(thread.getName() + " " + e));
        ThreadGroup group = new ThreadGroup("staff") {
            public void uncaughtException(Thread thread, Throwable e) { System.out.println("group"); super.uncaughtException(thread, e); }
        };
        Thread worker = new Thread(group, () -> { throw new IllegalStateException("worker"); }, "clerk");
        worker.start();
        worker.join();
        System.out.println(worker.getState() + " " + worker.getThreadGroup() + " " + group.activeCount());
        throw new UnsupportedOperationException("main");
    }
}
