// Every publisher raises the flag before it stores the value, which is the wrong order. The one
// subscriber looks twice, and fails only if it finds the flag down, then up, and then no value:
// a publisher must stop between its two writes, with none of the others past them.
// Argument: threads.
// expect: assertion
// args: 50
public class ReorderedPublish {
    static volatile boolean ready;
    static volatile int value;

    static void publish() {
        ready = true;
        value = 42;
    }

    static void subscribe() {
        boolean early = ready;
        if (!early && ready) assert value == 42 : "the flag rose before the value was there";
    }

    public static void main(String[] args) {
        int threads = Integer.parseInt(args[0]);
        for (int i = 1; i < threads; i++) new Thread(ReorderedPublish::publish).start();
        new Thread(ReorderedPublish::subscribe).start();
    }
}
