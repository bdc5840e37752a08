// expect: assertion
import gov.nasa.jpf.annotation.FilterField;

/** A field that is left out of state matching is still a reason to switch threads. */
public class FilteredRace {
    @FilterField static int count;

    public static void main(String[] args) throws InterruptedException {
        Thread other = new Thread(() -> count = 1);
        other.start();
        int before = count;
        int after = count;
        assert before == after;
    }
}
