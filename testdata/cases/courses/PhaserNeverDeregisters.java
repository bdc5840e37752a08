// A party that leaves without deregistering stalls the next phase.
// expect: deadlock
import java.util.concurrent.*;

public class PhaserNeverDeregisters {
    public static void main(String[] args) throws Exception {
        Phaser phaser = new Phaser(2);
        new Thread(phaser::arrive).start();
        phaser.arriveAndAwaitAdvance();
        phaser.arriveAndAwaitAdvance();
    }
}
