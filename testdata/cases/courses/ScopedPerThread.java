// Each thread sees its own binding of a scoped value.
// expect: verified
// outcome: main other
// jdk: 25
import java.util.concurrent.*;

public class ScopedPerThread {
    static final ScopedValue<String> USER = ScopedValue.newInstance();

    public static void main(String[] args) throws Exception {
        FutureTask<String> other = new FutureTask<>(() -> ScopedValue.where(USER, "other").call(USER::get));
        Thread.ofVirtual().start(other);
        System.out.println(ScopedValue.where(USER, "main").call(USER::get) + " " + other.get());
    }
}
