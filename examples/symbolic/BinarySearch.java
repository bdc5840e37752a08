/**
 * A test for each way through a search, with the array as an input too:
 * sojourner check --symbolic 'BinarySearch.indexOf(sym#sym)' --junit tests BinarySearch.java
 */
public class BinarySearch {
    static final int LONGEST = 5;

    /** Gives the index of a key, or else ~i where i is the place at which it belongs. */
    static int indexOf(int[] sorted, int key) {
        if (sorted == null || sorted.length > LONGEST) throw new IllegalArgumentException();
        int low = 0, high = sorted.length - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            if (sorted[middle] < key) low = middle + 1;
            else if (sorted[middle] > key) high = middle - 1;
            else return middle;
        }
        return ~low;
    }

    public static void main(String[] args) {
        try {
            indexOf(new int[] {1, 2, 3}, 2);
        } catch (IllegalArgumentException refused) {
            // A refusal is one of the paths, and no failure.
        }
    }
}
