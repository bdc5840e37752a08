// Two visitors each add one to a counter. "visits++" is a read and then a write, so both can
// read 0 and both write 1. Testing almost never shows it. To repair it, make count() synchronized.
// expect: assertion
public class LostUpdate {
    static int visits;

    static void count() {
        visits++;
    }

    public static void main(String[] args) throws InterruptedException {
        Thread alice = new Thread(LostUpdate::count, "alice");
        Thread bob = new Thread(LostUpdate::count, "bob");
        alice.start();
        bob.start();
        alice.join();
        bob.join();
        assert visits == 2 : "counted " + visits + " of 2 visits";
    }
}
