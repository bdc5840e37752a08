import gov.nasa.jpf.vm.Verify;

/** With a number of laps, it fails after a long trace. With none, its search never ends. */
public class Marathon {
    static long metres;

    static synchronized void lap() {
        metres += 400;
    }

    public static void main(String[] args) throws InterruptedException {
        while (args.length == 0 && metres >= 0) metres += Verify.getInt(1, 3);
        Thread runner = new Thread(() -> {
            for (int i = Integer.parseInt(args[0]); i > 0; i--) lap();
        }, "runner");
        runner.start();
        runner.join();
        assert metres == 0;
    }
}
