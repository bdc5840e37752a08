// expect: assertion
public class IfWait {
    int items;

    synchronized void take() {
        try {
            if (items == 0) {
                wait();
            }
        } catch (InterruptedException e) {
            return;
        }
        items--;
        assert items >= 0;
    }

    synchronized void put() {
        items++;
        notifyAll();
    }

    public static void main(String[] args) throws Exception {
        IfWait shelf = new IfWait();
        new Thread(shelf::take, "alice").start();
        new Thread(shelf::take, "bob").start();
        shelf.put();
        shelf.put();
    }
}
