// expect: exception java.lang.NullPointerException
public class Unjoined {
    static String result;

    public static void main(String[] args) throws Exception {
        Thread worker = new Thread(() -> result = "done", "worker");
        worker.start();
        System.out.println(result.length());
    }
}
