// A thread loops where no other can see it.
// flags: --livelock
// expect: livelock

public class UnseenSpin {
    static boolean never;

    public static void main(String[] args) throws Exception {
        new Thread(() -> {
            while (!never) { }
        }).start();
    }
}
