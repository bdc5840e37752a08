// A prize is shared among the players who stay, and one draw in twelve leaves nobody.
// With --enumerate-random each call of nextInt returns every value that it could, so the
// checker finds that draw whatever the seed.
// expect: exception java.lang.ArithmeticException
// flags: --enumerate-random
import java.util.Random;

public class RandomDivision {
    public static void main(String[] args) {
        Random random = new Random(7);
        int players = 2 + random.nextInt(4);
        int leavers = random.nextInt(3);
        System.out.println(players + " players, " + leavers + " leave");
        System.out.println("each wins " + 600 / (players - leavers));
    }
}
