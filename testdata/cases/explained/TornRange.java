// expect: assertion
public class TornRange {
    static volatile int low = 0, high = 5;

    public static void main(String[] args) throws Exception {
        new Thread(() -> {
            low = 10;
            high = 15;
        }, "mover").start();
        assert low <= high;
    }
}
