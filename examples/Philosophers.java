// Dining philosophers. Each takes the fork on the left and then the one on the right, so all can
// end up holding one fork and waiting for a neighbour. To repair it, have one of them start on
// the right. An argument sets the number of seats.
// expect: deadlock
public class Philosophers {
    static class Fork {
        int uses;
    }

    static void dine(Fork left, Fork right) {
        synchronized (left) {
            synchronized (right) {
                left.uses++;
                right.uses++;
            }
        }
    }

    public static void main(String[] args) {
        int seats = args.length > 0 ? Integer.parseInt(args[0]) : 3;
        Fork[] forks = new Fork[seats];
        for (int seat = 0; seat < seats; seat++) {
            forks[seat] = new Fork();
        }
        for (int seat = 0; seat < seats; seat++) {
            Fork left = forks[seat];
            Fork right = forks[(seat + 1) % seats];
            new Thread(() -> dine(left, right), "seat-" + seat).start();
        }
    }
}
