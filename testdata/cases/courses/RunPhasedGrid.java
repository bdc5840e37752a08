// Workers relax a grid in phases.
// expect: output
import java.util.*;
import java.util.concurrent.*;

public class RunPhasedGrid {
    public static void main(String[] args) throws Exception {
        double[][] grid = new double[2][66];
        grid[0][0] = grid[1][0] = 100;
        Phaser phaser = new Phaser(4) {
            protected boolean onAdvance(int phase, int parties) { return phase == 99; }
        };
        List<Thread> workers = new ArrayList<>();
        for (int w = 0; w < 4; w++) {
            int first = 1 + 16 * w;
            workers.add(new Thread(() -> {
                for (int p = 0; !phaser.isTerminated(); p ^= 1, phaser.arriveAndAwaitAdvance()) {
                    for (int i = first; i < first + 16; i++) grid[p ^ 1][i] = (grid[p][i - 1] + grid[p][i + 1]) / 2;
                }
            }));
        }
        workers.forEach(Thread::start);
        for (Thread worker : workers) worker.join();
        System.out.printf("%.6f%n", Arrays.stream(grid[0]).sum());
    }
}
