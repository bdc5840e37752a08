// A loop that sleeps until a flag or a short deadline may see either.
// expect: verified
// outcome: true
// outcome: false

public class PollsUntilDeadline {
    static volatile boolean ready;

    public static void main(String[] args) throws Exception {
        new Thread(() -> ready = true).start();
        long deadline = System.currentTimeMillis() + 200;
        while (!ready && System.currentTimeMillis() < deadline) Thread.sleep(10);
        System.out.println(ready);
    }
}
