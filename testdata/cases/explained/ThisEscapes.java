// expect: assertion
public class ThisEscapes {
    static volatile ThisEscapes latest;
    final int limit;

    ThisEscapes(int limit) {
        latest = this;
        this.limit = limit;
    }

    public static void main(String[] args) throws Exception {
        new Thread(() -> new ThisEscapes(5), "maker").start();
        ThisEscapes seen = latest;
        assert seen == null || seen.limit == 5;
    }
}
