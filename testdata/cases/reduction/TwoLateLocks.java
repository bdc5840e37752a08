// Locks that are made once the threads run are not taken for one another.
// flags: --search dfs
// expect: assertion
public class TwoLateLocks {
    static volatile Object guard;
    static int count;

    static void add() {
        Object own = new Object();
        guard = own;
        synchronized (own) { count++; }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread other = new Thread(TwoLateLocks::add);
        other.start();
        add();
        other.join();
        assert count == 2;
    }
}
