// expect: race RacyFlag.done
// flags: --races
public class RacyFlag {
    static boolean done;

    public static void main(String[] args) throws Exception {
        new Thread(() -> done = true, "worker").start();
        System.out.println(done);
    }
}
