// expect: assertion
public class TwoBugs {
    static volatile int stage;

    public static void main(String[] args) {
        new Thread(() -> {
            stage = 1;
            stage = 2;
        }, "stager").start();
        int seen = stage;
        assert seen != 1 : "halfway";
        assert seen != 2 : "too late";
    }
}
