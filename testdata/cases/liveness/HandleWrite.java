// A formula sees a write through a VarHandle, though it lasts for one statement.
// flags: --ltl []"level<2"
// expect: ltl
import java.lang.invoke.*;

public class HandleWrite {
    static int level;

    public static void main(String[] args) throws Exception {
        VarHandle handle = MethodHandles.lookup().findStaticVarHandle(HandleWrite.class, "level", int.class);
        Thread other = new Thread(() -> {
            handle.getAndAdd(1);
            handle.getAndAdd(-1);
        });
        other.start();
        handle.getAndAdd(1);
        handle.getAndAdd(-1);
    }
}
