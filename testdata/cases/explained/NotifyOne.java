// expect: deadlock
public class NotifyOne {
    boolean open;

    synchronized void pass() {
        try {
            while (!open) {
                wait();
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    synchronized void open() {
        open = true;
        notify();
    }

    public static void main(String[] args) throws Exception {
        NotifyOne gate = new NotifyOne();
        new Thread(gate::pass, "alice").start();
        new Thread(gate::pass, "bob").start();
        gate.open();
    }
}
