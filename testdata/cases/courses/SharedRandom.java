// Two threads draw different numbers from one generator, in either order.
// expect: verified
// outcome: true
// outcome: false
import java.util.*;
import java.util.concurrent.*;

public class SharedRandom {
    public static void main(String[] args) throws Exception {
        Random shared = new Random(1);
        FutureTask<Integer> other = new FutureTask<>(shared::nextInt);
        new Thread(other).start();
        int mine = shared.nextInt();
        assert mine != other.get();
        System.out.println(mine == new Random(1).nextInt());
    }
}
