import java.util.ArrayList;
import java.util.List;

/** Uses many kinds of instruction, for a test that damages them. */
public class Varied {
    long total;
    Object last;
    static double scale = 1.5;

    synchronized long add(int[] values, String label) {
        for (int i = 0; i < values.length; i++) total += values[i] * (long) scale;
        last = label.isEmpty() ? values : label;
        return total;
    }

    static int classify(Object value, int kind) {
        try {
            switch (kind) {
                case 0: return ((String) value).length();
                case 1: return value instanceof int[] ? ((int[]) value)[1] : -1;
                case 100: return 1 / (kind - 100);
                default: return new byte[kind][2].length;
            }
        } catch (ArithmeticException | ClassCastException e) {
            return 0;
        } finally {
            scale *= 2;
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Varied varied = new Varied();
        List<Object> seen = new ArrayList<>();
        Thread other = new Thread(() -> varied.add(new int[] {1, 2}, ""));
        other.start();
        varied.add(new int[] {3}, "main" + args.length);
        other.join();
        for (int kind : new int[] {0, 1, 100, 3}) seen.add(classify(varied.last, kind));
        System.out.println(seen + " " + varied.total);
    }
}
