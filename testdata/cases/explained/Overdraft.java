// expect: assertion
public class Overdraft {
    int balance = 10;

    synchronized int balance() { return balance; }

    synchronized void take(int amount) { balance -= amount; }

    void withdraw() {
        if (balance() >= 10) {
            take(10);
        }
    }

    public static void main(String[] args) throws Exception {
        Overdraft account = new Overdraft();
        Thread a = new Thread(account::withdraw, "alice");
        Thread b = new Thread(account::withdraw, "bob");
        a.start();
        b.start();
        a.join();
        b.join();
        assert account.balance() >= 0;
    }
}
