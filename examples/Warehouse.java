// Two pickers each look at the stock and then take from it. Both can see the last item, so one
// of them breaks take's precondition. To repair it, make pick() synchronized.
// expect: assertion
import gov.nasa.jpf.annotation.Ensures;
import gov.nasa.jpf.annotation.Invariant;
import gov.nasa.jpf.annotation.Requires;

@Invariant("stock within 0,CAPACITY")
public class Warehouse {
    static final int CAPACITY = 10;
    private int stock = 1;

    public synchronized int stock() {
        return stock;
    }

    @Requires("count within 1,stock")
    @Ensures("stock == old(stock) - count")
    public synchronized void take(int count) {
        stock -= count;
    }

    void pick() {
        if (stock() > 0) {
            take(1);
        }
    }

    public static void main(String[] args) {
        Warehouse warehouse = new Warehouse();
        new Thread(warehouse::pick, "ann").start();
        new Thread(warehouse::pick, "ben").start();
    }
}
