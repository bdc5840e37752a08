// expect: assertion
public class OddNames {
    static int count;

    public static void main(String[] args) throws Exception {
        Thread a = new Thread(() -> count++, "red\033[31m\nline");
        Thread b = new Thread(() -> count++, "名前\t\r\0\u202e");
        a.start();
        b.start();
        a.join();
        b.join();
        assert count == 2 : "bell\007";
    }
}
