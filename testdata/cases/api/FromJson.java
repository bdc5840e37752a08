// expect: verified
// outcome: false 3 0.5 [1, 2]
// outcome: false 7 0.5 [1, 2]
// outcome: true 3 0.5 [1, 2]
// outcome: true 7 0.5 [1, 2]
import gov.nasa.jpf.vm.Verify;
import java.util.Arrays;

public class FromJson {
    static class Base {
        private long serial;
    }

    static class Order extends Base {
        boolean urgent;
        Integer count;
        float share;
        char mark;
        String note = "the constructor's";
        String unset = "the constructor's";
        short[][] grid;
        Order next;
    }

    public static void main(String[] args) {
        Order order = Verify.createFromJSON(Order.class, "{'serial': 9007199254740993, 'urgent': TrueFalse(), 'mark': 'x',"
                + " 'count': IntInterval(3, 9, 4), \"note\": 'a\\tb\\u0041', 'unknown': [{'skipped': IntSet(1, 2)}],"
                + " 'grid': [[], [1, 2]], 'next': {'share': DoubleSet(5e-1), 'next': null}}");
        assert ((Base) order).serial == 9007199254740993L && order.mark == 'x' && order.note.equals("a\tbA");
        assert order.unset == null && order.next.next == null && order.grid[0].length == 0;
        System.out.println(order.urgent + " " + order.count + " " + order.next.share + " " + Arrays.toString(order.grid[1]));
        for (String bad : new String[] {"{'count': 'one'}", "{'share': null}", "{'count': 1", "{'count': Dice(6)}", "{} {}", "{'note': '\\q'}", "[1]"}) {
            try {
                Verify.createFromJSON(Order.class, bad);
                assert false : bad;
            } catch (IllegalArgumentException expected) {
                assert expected.getMessage().contains("offset");
            }
        }
    }
}
