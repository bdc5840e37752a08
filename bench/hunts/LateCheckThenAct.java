// Every thread makes a long run of harmless, contended updates. After theirs, one thread checks
// that the connection is open and then uses it, and another closes and reopens it. The close must
// fall between the check and the use, and the use before the reopening. Argument: threads.
// expect: exception java.lang.NullPointerException
// args: 30
import java.util.concurrent.atomic.AtomicInteger;

public class LateCheckThenAct {
    static final int NOISE = 20;
    static final AtomicInteger requests = new AtomicInteger();
    static volatile StringBuilder connection = new StringBuilder();

    static void send() {
        if (connection != null) connection.append('x');
    }

    static void reconnect() {
        connection = null;
        connection = new StringBuilder();
    }

    public static void main(String[] args) {
        int threads = Integer.parseInt(args[0]);
        for (int i = 0; i < threads; i++) {
            int id = i;
            new Thread(() -> {
                for (int k = 0; k < NOISE; k++) requests.incrementAndGet();
                if (id == threads / 3) send();
                if (id == 2 * threads / 3) reconnect();
            }).start();
        }
    }
}
