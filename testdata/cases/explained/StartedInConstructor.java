// expect: assertion
public class StartedInConstructor implements Runnable {
    int limit;

    StartedInConstructor() {
        new Thread(this, "poller").start();
        limit = 5;
    }

    public void run() {
        assert limit == 5;
    }

    public static void main(String[] args) throws Exception {
        new StartedInConstructor();
    }
}
