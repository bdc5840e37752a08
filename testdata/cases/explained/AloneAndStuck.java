// expect: deadlock
public class AloneAndStuck {
    public static void main(String[] args) throws Exception {
        new java.util.concurrent.CountDownLatch(1).await();
    }
}
