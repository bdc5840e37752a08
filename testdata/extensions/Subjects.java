import gov.nasa.jpf.vm.Verify;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Small programs for listeners to work on. The argument picks one. */
public class Subjects {
    static int left, right;
    static AtomicInteger gauge;

    static class Late {
        static int stock = 3;

        static void pull(String lever) {
            System.out.print("pull " + lever);
        }
    }

    static class Ledger {
        int[] entries = {4, 5};
        String owner = "ann";
        Ledger next;
        Object note;

        void close() {}

        int sign(String name) {
            note = name;
            return name.length();
        }
    }

    static native int load();

    static native void store(int value);

    static void increment() {
        store(load() + 1);
    }

    static void stumble(RuntimeException e) {
        try {
            throw e;
        } catch (RuntimeException caught) {
            // Only a listener can tell.
        }
    }

    static void linger() {
        Thread daemon = new Thread(() -> left = 1);
        daemon.setDaemon(true);
        daemon.start();
    }

    static void visit() {}

    static synchronized void visitAlone() {
        visit();
    }

    static void drain() {
        while (Late.stock > 0) Late.stock--;
    }

    static native int read(int channel);

    static int minus(int from, int amount) {
        return from - amount;
    }

    static String sign(int number) {
        return number < 0 ? "negative" : "positive";
    }

    static void press(String button) {
        System.out.print("press " + button);
    }

    static void idle() {
        System.out.print("idle");
    }

    static String secret() {
        return "1234";
    }

    static void show(String how, Object value) {}

    static void leak(String pin) {
        char[] buffer = new char[4];
        pin.getChars(0, 4, buffer, 0);
        show("buffer", buffer[0]);
        show("varargs", String.join(",", "a", pin));
        show("clone", new String[] {pin}.clone()[0]);
        List.of(pin).forEach(item -> {
            show("callback", item);
            show("constant", "1234");
        });
        List.of("1234").forEach(item -> show("later", item));
    }

    static void both(Runnable first, Runnable second) {
        new Thread(first).start();
        new Thread(second).start();
    }

    public static void main(String[] args) {
        switch (args[0]) {
            case "independent": both(Subjects::visit, Subjects::visit); break;
            case "locked": both(Subjects::visitAlone, Subjects::visitAlone); break;
            case "flags": both(() -> { left = 1; left = 0; }, () -> { right = 1; right = 0; }); break;
            case "ledger": new Ledger().close(); new Ledger().sign("bob"); break;
            case "named": System.out.print(Verify.getInt("speed")); break;
            case "device": both(Subjects::increment, Subjects::increment); break;
            case "stumble": both(() -> stumble(new ArithmeticException()), () -> stumble(new SecurityException())); break;
            case "blink": left = 1; left = 0; break;
            case "gauge": gauge = new AtomicInteger(); gauge.set(1); gauge.set(0); break;
            case "leak": leak(secret()); break;
            case "last": both(() -> {}, () -> left = 1); break;
            case "forever": both(() -> {}, () -> { left = 1; while (true) {} }); break;
            case "exit": new Thread(() -> left = 1).start(); System.exit(0); break;
            case "daemon": linger(); break;
            case "loop": drain(); break;
            case "sensor": System.out.print(read(7) + System.getenv("UNIT")); break;
            case "subtract": System.out.print(minus(3, 5) + " " + minus(1, 6) + " " + minus(5, 3)); break;
            case "sign": System.out.print(sign(1)); break;
            case "panel": idle(); break;
            case "dice": System.out.print(Verify.getInt(0, 2) + Verify.getInt(0, 2)); break;
            case "trap": assert Verify.getInt(0, 3) * 10 + Verify.getInt(0, 3) != 21; break;
            default:
                String copy = secret();
                List<String> list = new ArrayList<>();
                for (int i = 0; i < 20; i++) list.add(i == 0 ? copy : "plain");
                show("copy", copy);
                show("list", list.get(0));
                show("sum", copy.length() + 1);
                show("text", "pin " + copy);
                show("other", "1234");
        }
    }
}
