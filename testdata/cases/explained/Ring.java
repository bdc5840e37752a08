// expect: deadlock
public class Ring {
    public static void main(String[] args) throws Exception {
        Object[] locks = new Object[12];
        java.util.Arrays.setAll(locks, i -> new Object());
        for (int i = 0; i < locks.length; i++) {
            Object mine = locks[i], next = locks[(i + 1) % locks.length];
            new Thread(() -> {
                synchronized (mine) {
                    synchronized (next) {
                    }
                }
            }, "node-" + i).start();
        }
    }
}
