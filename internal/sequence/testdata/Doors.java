import gov.nasa.jpf.annotation.Sequence;
import gov.nasa.jpf.vm.Verify;
import java.util.ArrayList;
import java.util.List;

public class Doors {
    static final Doors FRONT = new Doors();
    static final Doors BACK = new Doors();

    void open() {}

    void shut() {}

    void paint() {}

    @Sequence(objects = {"Door=door", "Log=log"})
    static void visit(Doors door, List<String> log) {
        Verify.getBoolean();
        FRONT.open();
        BACK.shut();
        log.add("visited");
        throw new IllegalStateException();
    }

    public static void main(String[] args) {
        try {
            visit(Verify.getBoolean() ? FRONT : BACK, new ArrayList<>());
        } catch (IllegalStateException over) {
            FRONT.paint();
        }
    }
}
