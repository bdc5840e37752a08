// Like threads differ once they ask who they are.
// flags: --search dfs
// expect: assertion
public class TwinAsksItsName {
    static Thread first;
    static volatile int noise;

    // Symmetry is taken up only by a search of some length.
    static void busy() {
        for (int i = 0; i < 6; i++) noise = (noise + 1) % 4;
    }

    static synchronized void arrive() {
        if (first == null) first = Thread.currentThread();
    }

    public static void main(String[] args) throws InterruptedException {
        Runnable body = () -> {
            arrive();
            busy();
        };
        Thread a = new Thread(body), b = new Thread(body);
        a.start();
        b.start();
        a.join();
        b.join();
        assert first == a;
    }
}
