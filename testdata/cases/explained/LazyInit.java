// expect: assertion
public class LazyInit {
    static volatile Object instance;

    static Object get() {
        if (instance == null) {
            instance = new Object();
        }
        return instance;
    }

    public static void main(String[] args) throws Exception {
        Object[] seen = new Object[1];
        Thread other = new Thread(() -> seen[0] = get(), "other");
        other.start();
        Object mine = get();
        other.join();
        assert mine == seen[0];
    }
}
