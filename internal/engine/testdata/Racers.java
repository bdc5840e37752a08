/** Threads add to a counter with no lock. With a third argument, a lost update is a failure. */
public class Racers {
    static volatile int count;

    public static void main(String[] args) throws InterruptedException {
        Thread[] racers = new Thread[Integer.parseInt(args[0])];
        int laps = Integer.parseInt(args[1]);
        for (int i = 0; i < racers.length; i++) {
            racers[i] = new Thread(() -> {
                for (int lap = 0; lap < laps; lap++) count++;
            });
            racers[i].start();
        }
        for (Thread racer : racers) racer.join();
        assert args.length < 3 || count == racers.length * laps;
        System.out.print(count);
    }
}
