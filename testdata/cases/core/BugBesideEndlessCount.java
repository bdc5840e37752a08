// The first thread counts for ever, so depth first never comes back to let the other one in early.
// expect: assertion
// flags: --search dfs
public class BugBesideEndlessCount {
    static volatile long count;

    public static void main(String[] args) {
        new Thread(() -> { assert count != 1; }).start();
        while (true) count++;
    }
}
