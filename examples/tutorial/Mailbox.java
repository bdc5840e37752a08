/** The program of docs/tutorial.md. It has two bugs. */
public class Mailbox {
    private String letter;

    synchronized void put(String next) throws InterruptedException {
        if (letter != null) wait();
        letter = next;
        notify();
    }

    synchronized String take() throws InterruptedException {
        if (letter == null) wait();
        String taken = letter;
        letter = null;
        notify();
        return taken;
    }

    public static void main(String[] args) throws InterruptedException {
        Mailbox box = new Mailbox();
        int readers = args.length > 0 ? Integer.parseInt(args[0]) : 2;
        for (int i = 1; i <= readers; i++) {
            new Thread(box::read, "reader " + i).start();
        }
        for (int i = 0; i < readers; i++) {
            box.put("hello");
        }
    }

    void read() {
        try {
            String got = take();
            assert got != null : "took a letter that was not there";
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
