// Two threads spin until the clock has moved on.
// expect: verified
// outcome: done

public class SpinsOnClock {
    public static void main(String[] args) throws Exception {
        Runnable spin = () -> {
            long start = System.nanoTime();
            while (System.nanoTime() - start < 5_000_000) Thread.onSpinWait();
        };
        Thread other = new Thread(spin);
        other.start();
        spin.run();
        other.join();
        System.out.println("done");
    }
}
