// A read that has been tried first must be tried again after a write.
// flags: --search dfs
// expect: assertion
public class SleepingReader {
    static volatile int value;

    public static void main(String[] args) throws InterruptedException {
        new Thread(() -> value = 1).start();
        assert value == 0;
    }
}
