// expect: assertion
public class LateFailure {
    static int count;

    static void work() {
        int[] cells = new int[8];
        for (int i = 0; i < 100_000; i++) {
            cells[i % 8] += i;
        }
        count++;
    }

    public static void main(String[] args) throws Exception {
        Thread a = new Thread(LateFailure::work, "alice");
        Thread b = new Thread(LateFailure::work, "bob");
        a.start();
        b.start();
        a.join();
        b.join();
        assert count == 2;
    }
}
