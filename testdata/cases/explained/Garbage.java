// expect: assertion
public class Garbage {
    int count;

    void work() {
        int seen = count;
        for (int i = 0; i < 300; i++) {
            long[] junk = new long[20_000];
            junk[0] = seen;
        }
        count = seen + 1;
    }

    public static void main(String[] args) throws Exception {
        Garbage counter = new Garbage();
        Thread a = new Thread(counter::work, "alice");
        Thread b = new Thread(counter::work, "bob");
        a.start();
        b.start();
        a.join();
        b.join();
        assert counter.count == 2;
    }
}
