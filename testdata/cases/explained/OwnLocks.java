// expect: assertion
public class OwnLocks {
    static int total;

    synchronized void add() {
        total++;
    }

    public static void main(String[] args) throws Exception {
        OwnLocks left = new OwnLocks(), right = new OwnLocks();
        Thread other = new Thread(() -> right.add(), "other");
        other.start();
        left.add();
        other.join();
        assert total == 2;
    }
}
