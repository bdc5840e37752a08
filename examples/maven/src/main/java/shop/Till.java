package shop;

/** Two sales at once can lose one. The cure is to make add synchronized. */
public class Till {
    private int total;

    public void add(int price) {
        total += price;
    }

    public synchronized int total() {
        return total;
    }
}
