// Two threads print stack traces.
// expect: verified
// outcome: done

public class TracesInTwoThreads {
    public static void main(String[] args) throws Exception {
        Runnable complain = () -> new IllegalStateException("oops").printStackTrace();
        Thread other = new Thread(complain);
        other.start();
        complain.run();
        other.join();
        System.out.println("done");
    }
}
