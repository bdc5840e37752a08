// expect: assertion
public class Reassigned {
    static Integer hits = 0;

    static void hit() {
        synchronized (hits) {
            hits++;
        }
    }

    public static void main(String[] args) throws Exception {
        Thread other = new Thread(() -> {
            hit();
            hit();
        }, "other");
        other.start();
        hit();
        other.join();
        assert hits == 3;
    }
}
