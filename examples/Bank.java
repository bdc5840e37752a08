// Two tellers move money in opposite directions while an auditor adds up the accounts.
// Everyone locks the account with the lower number first, so no schedule deadlocks,
// and the auditor never sees money in transit.
// expect: verified
public class Bank {
    static class Account {
        final int number;
        int balance = 100;

        Account(int number) {
            this.number = number;
        }
    }

    static void withBothLocked(Account one, Account other, Runnable work) {
        Account first = one.number < other.number ? one : other;
        Account second = first == one ? other : one;
        synchronized (first) {
            synchronized (second) {
                work.run();
            }
        }
    }

    static void transfer(Account from, Account to, int amount) {
        withBothLocked(from, to, () -> {
            if (from.balance >= amount) {
                from.balance -= amount;
                to.balance += amount;
            }
        });
    }

    static void audit(Account one, Account other) {
        withBothLocked(one, other, () -> {
            int total = one.balance + other.balance;
            assert total == 200 : "the bank holds " + total;
        });
    }

    public static void main(String[] args) throws InterruptedException {
        Account checking = new Account(1);
        Account savings = new Account(2);
        Thread saver = new Thread(() -> transfer(checking, savings, 70), "saver");
        Thread spender = new Thread(() -> transfer(savings, checking, 150), "spender");
        saver.start();
        spender.start();
        audit(checking, savings);
        saver.join();
        spender.join();
        audit(checking, savings);
    }
}
