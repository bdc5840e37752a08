/** Methods with some four thousand paths each, for --symbolic 'Comparisons.NAME(sym#sym#sym#sym#sym#sym)'. */
public class Comparisons {
    /** Twelve tests, of which no two share more than one input. */
    static int independent(int a, int b, int c, int d, int e, int f) {
        int score = 0;
        for (int x : new int[] {a, b, c, d, e, f}) {
            if (x > 0) score++;
            if ((x & 1) == 1) score += 2;
        }
        return score;
    }

    /** Twelve tests, with sums that may wrap. Each shares its inputs with the next. */
    static int chained(int a, int b, int c, int d, int e, int f) {
        int[] all = {a, b, c, d, e, f};
        int score = (a > 7 ? 1 : 0) + (f > 7 ? 1 : 0);
        for (int i = 1; i < all.length; i++) {
            if (all[i] < all[i - 1]) score++;
            if (all[i] + all[i - 1] > 100 * i) score += 2;
        }
        return score;
    }

    /** Tells apart the 4,683 ways to order six values, with ties. */
    static int ordered(int a, int b, int c, int d, int e, int f) {
        int[] all = {a, b, c, d, e, f};
        int score = 0;
        for (int i = 0; i < all.length; i++) {
            for (int j = 0; j < i; j++) {
                if (all[i] < all[j]) score++;
                else if (all[i] > all[j]) score--;
            }
        }
        return score;
    }

    public static void main(String[] args) {
        independent(0, 0, 0, 0, 0, 0);
        chained(0, 0, 0, 0, 0, 0);
        ordered(0, 0, 0, 0, 0, 0);
    }
}
