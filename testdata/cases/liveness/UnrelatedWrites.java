// The threads share nothing, yet a formula can tell their order.
// flags: --ltl []!("a==1"&&"b==1")
// expect: ltl

public class UnrelatedWrites {
    static int a, b;

    public static void main(String[] args) throws Exception {
        new Thread(() -> {
            a = 1;
            a = 0;
        }).start();
        b = 1;
        b = 0;
    }
}
