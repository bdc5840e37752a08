/** Two threads count their rounds for ever. With an argument, a late round reads the count. */
public class Rounds {
    static long rounds;
    static int turn;

    static synchronized void play(boolean reads) {
        rounds++;
        turn = (turn + 1) % 200_000;
        if (reads && turn == 150_000) assert rounds < turn;
    }

    public static void main(String[] args) {
        boolean reads = args.length > 0;
        new Thread(() -> {
            while (true) play(reads);
        }).start();
        while (true) play(reads);
    }
}
