// expect: deadlock
import java.util.concurrent.*;

public class NoLastItem {
    public static void main(String[] args) throws Exception {
        BlockingQueue<String> jobs = new LinkedBlockingQueue<>();
        jobs.add("first");
        while (!jobs.take().isEmpty()) {}
    }
}
