// The usual properties are checked also where the formula can no longer fail.
// flags: --ltl <>ready
// expect: assertion

public class FailureOffTheFormula {
    static boolean ready;
    static int count;

    public static void main(String[] args) throws Exception {
        ready = true;
        Thread other = new Thread(() -> count++);
        other.start();
        count++;
        other.join();
        assert count == 2;
    }
}
