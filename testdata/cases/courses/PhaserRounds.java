// Two parties go through the phases together.
// expect: verified
// outcome: 1 2
import java.util.concurrent.*;

public class PhaserRounds {
    static int stage;

    public static void main(String[] args) throws Exception {
        Phaser phaser = new Phaser(2);
        new Thread(() -> {
            stage = 1;
            phaser.arriveAndAwaitAdvance();
            phaser.arriveAndAwaitAdvance();
            stage = 2;
            phaser.arriveAndDeregister();
        }).start();
        phaser.arriveAndAwaitAdvance();
        int first = stage;
        phaser.arriveAndAwaitAdvance();
        phaser.arriveAndAwaitAdvance();
        System.out.println(first + " " + stage);
    }
}
