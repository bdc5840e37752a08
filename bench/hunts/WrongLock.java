// Each clerk updates one of many shelves under that shelf's lock, but the last clerk takes the
// lock of the shelf next door. An update is lost only if that clerk and the one other who shares
// its shelf overlap between a read and a write. Argument: threads.
// expect: assertion
// args: 100
public class WrongLock {
    static final class Shelf {
        int stock;
    }

    static void restock(Shelf shelf, Shelf lock) {
        synchronized (lock) {
            shelf.stock++;
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Shelf[] shelves = new Shelf[Integer.parseInt(args[0]) / 2];
        Thread[] clerks = new Thread[2 * shelves.length];
        for (int i = 0; i < shelves.length; i++) shelves[i] = new Shelf();
        for (int i = 0; i < clerks.length; i++) {
            Shelf shelf = shelves[i % shelves.length];
            Shelf lock = i == clerks.length - 1 ? shelves[0] : shelf;
            clerks[i] = new Thread(() -> restock(shelf, lock));
        }
        for (Thread clerk : clerks) clerk.start();
        for (Thread clerk : clerks) clerk.join();
        for (Shelf shelf : shelves) assert shelf.stock == 2 : "a delivery was lost";
    }
}
