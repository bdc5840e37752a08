// expect: exception java.util.ConcurrentModificationException
import java.util.*;

public class RemovedInLoop {
    public static void main(String[] args) throws Exception {
        List<Integer> prices = new ArrayList<>(List.of(1, 2, 3));
        for (Integer price : prices) {
            if (price == 1) {
                prices.remove(price);
            }
        }
    }
}
