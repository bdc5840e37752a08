import gov.nasa.jpf.vm.Verify;
import java.io.File;

/** Looks outside in the way that its argument names. It can also fail where samples do not look. */
public class Visitor {
    static int code;

    public static void main(String[] args) {
        for (int i = 0; i < 14; i++) code = 2 * code + Verify.getInt(0, 1);
        if (code != 12345) return;
        switch (args[0]) {
            case "file": new File(args[1]).exists(); break;
            case "variable": System.getenv("HOME"); break;
            case "resource": assert Visitor.class.getResourceAsStream("Ledger.class") != null; break;
            default: throw new IllegalStateException("found " + code);
        }
    }
}
