import gov.nasa.jpf.vm.Verify;

/**
 * Clerks race on a total while main walks a grid of the side given, so there are many states and several outputs.
 * With a second argument, a daemon ticks while main waits, and that wait's timeout is an output too.
 */
public class Ledger {
    static int total, north, east, up;
    static volatile boolean tick;

    public static void main(String[] args) throws InterruptedException {
        int side = Integer.parseInt(args[0]);
        Thread[] clerks = {new Thread(() -> total += 1), new Thread(() -> total += 2), new Thread(() -> total += 4)};
        for (Thread clerk : clerks) clerk.start();
        while (north + east + up < 3 * side) {
            switch (Verify.getInt(0, 2)) {
                case 0: if (north < side) north++; break;
                case 1: if (east < side) east++; break;
                default: if (up < side) up++; break;
            }
            if (north == side / 2 && east == side - 1 && up == 1) total |= 8;
        }
        for (Thread clerk : clerks) clerk.join();
        if (args.length > 1) {
            Thread ticker = new Thread(() -> { while (true) tick = !tick; });
            ticker.setDaemon(true);
            ticker.start();
            synchronized (Ledger.class) { Ledger.class.wait(5000); }
            System.out.print(tick + " ");
        }
        System.out.println(total);
    }
}
