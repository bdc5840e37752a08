// expect: exception java.util.ConcurrentModificationException
import java.util.*;

public class ChangedWhileIterating {
    public static void main(String[] args) throws Exception {
        List<Integer> prices = Collections.synchronizedList(new ArrayList<>(List.of(1, 2)));
        new Thread(() -> prices.add(3), "adder").start();
        int sum = 0;
        for (int price : prices) {
            sum += price;
        }
    }
}
