// Like threads differ to one that acts after joining only the first.
// flags: --search dfs
// expect: assertion
public class ActBetweenJoins {
    static int tickets;
    static volatile boolean served;
    static volatile int noise;

    // Symmetry is taken up only by a search of some length.
    static void busy() {
        for (int i = 0; i < 6; i++) noise = (noise + 1) % 4;
    }

    static synchronized int draw() { return tickets++; }

    public static void main(String[] args) throws InterruptedException {
        Runnable body = () -> {
            if (draw() == 0) served = true;
            busy();
        };
        Thread a = new Thread(body), b = new Thread(body);
        a.start();
        b.start();
        a.join();
        assert served;
        b.join();
    }
}
