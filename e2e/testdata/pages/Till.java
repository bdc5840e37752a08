// A lost update, among text that would be markup: </script><img src=x onerror="alert(1)">
public class Till {
    int total;

    void add(int price) {
        int seen = total;
        total = seen + price;
    }

    public static void main(String[] args) throws InterruptedException {
        Till till = new Till();
        Thread clerk = new Thread(() -> till.add(5), "<b>clerk</b>");
        clerk.start();
        till.add(2);
        clerk.join();
        System.out.println("<i>closing</i>");
        assert till.total == 7 : "<u>short</u>";
    }
}
