import gov.nasa.jpf.vm.Verify;

// A binary search for the first bad revision. Its midpoint overflows once both bounds are large.
// To repair it, write low + (high - low) / 2.
// expect: numeric
// flags: --numeric
public class Midpoint {
    static int firstBad(int revisions, int bad) {
        int low = 0;
        int high = revisions;
        while (low < high) {
            int middle = (low + high) / 2;
            if (middle >= bad) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    public static void main(String[] args) {
        int bad = Verify.getIntFromList(0, 1_000, 1_900_000_000);
        System.out.println(firstBad(2_000_000_000, bad));
    }
}
