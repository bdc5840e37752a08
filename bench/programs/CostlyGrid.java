import gov.nasa.jpf.vm.Verify;

/** A walk on a grid with a given side, each of whose steps computes for so many rounds. It stands for searches whose time goes to Java. */
public class CostlyGrid {
    static int north, east, up;

    static void compute(int rounds) {
        int x = 1 + north + east + up;
        for (int i = 0; i < rounds; i++) x = x * 31 + (x >>> 7);
        assert x != 0 || rounds == 0;
    }

    public static void main(String[] args) {
        int last = Integer.parseInt(args[0]) - 1, rounds = Integer.parseInt(args[1]);
        while (north + east + up < 3 * last) {
            int way = Verify.getInt(0, 2);
            if (way == 0 && north < last) north++;
            if (way == 1 && east < last) east++;
            if (way == 2 && up < last) up++;
            compute(rounds);
        }
    }
}
