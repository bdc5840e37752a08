// Threads switch inside the target of an adapted method handle, and around a call site's new target.
// expect: verified
// outcome: 1 old
// outcome: 1 new
// outcome: 2 old
// outcome: 2 new
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;

public class HandlesInTwoThreads {
    static int count;

    static void add(int amount) { count += amount; }

    static void call(MethodHandle handle) {
        try {
            handle.invoke((Object) 1);
        } catch (Throwable t) {
            throw new AssertionError(t);
        }
    }

    public static void main(String[] args) throws Throwable {
        MethodHandle add = MethodHandles.lookup().findStatic(HandlesInTwoThreads.class, "add", methodType(void.class, int.class));
        MutableCallSite site = new MutableCallSite(MethodHandles.constant(String.class, "old"));
        MethodHandle current = site.dynamicInvoker(), next = MethodHandles.constant(String.class, "new");
        Thread other = new Thread(() -> {
            call(add);
            site.setTarget(next);
        });
        other.start();
        call(add);
        String seen = (String) current.invokeExact();
        other.join();
        System.out.println(count + " " + seen);
    }
}
