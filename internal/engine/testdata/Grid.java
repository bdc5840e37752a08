import gov.nasa.jpf.vm.Verify;

/** Walks a cube of the given side by choices, beside a list of the given length that is built after a first choice. */
public class Grid {
    static final class Link {
        Link next;
    }

    static int a, b, c;
    static Link list;

    public static void main(String[] args) {
        int last = Integer.parseInt(args[0]) - 1;
        int length = Integer.parseInt(args[1]);
        if (length > 0) Verify.getBoolean();
        for (int i = 0; i < length; i++) {
            Link link = new Link();
            link.next = list;
            list = link;
        }
        while (a + b + c < 3 * last) {
            switch (Verify.getInt(0, 2)) {
                case 0: if (a < last) a++; break;
                case 1: if (b < last) b++; break;
                default: if (c < last) c++; break;
            }
        }
    }
}
