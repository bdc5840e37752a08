// A virtual thread that sleeps for ever is interrupted.
// expect: verified
// outcome: interrupted
// jdk: 21
import java.time.*;

public class VirtualInterrupted {
    public static void main(String[] args) throws Exception {
        Thread sleeper = Thread.startVirtualThread(() -> {
            try { while (true) Thread.sleep(Duration.ofSeconds(5)); } catch (InterruptedException e) { System.out.println("interrupted"); }
        });
        sleeper.interrupt();
        sleeper.join();
    }
}
