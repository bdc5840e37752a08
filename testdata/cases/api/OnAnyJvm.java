// expect: output
import gov.nasa.jpf.vm.Verify;
import java.io.File;
import java.util.List;

public class OnAnyJvm {
    static class Point {
        int x;
    }

    static class Asker {
        static boolean asks(String name) {
            return Verify.isCalledFromClass(name);
        }
    }

    public static void main(String[] args) throws Exception {
        Verify.putValue("k", 4);
        Verify.setBitInBitSet(1, 2, true);
        Verify.setProperties("log.info=shop.*", "log.severe=quiet");
        Verify.println(Verify.getValue("k") + " " + Verify.getValue("j") + " " + Verify.getBitInBitSet(1, 2) + " " + Verify.incrementCounter(1));
        Verify.log("shop.cart", Verify.INFO, "%d items", 3);
        Verify.log("shop.cart", Verify.FINE, "hidden");
        Verify.log("quiet", Verify.WARNING, "hidden");
        Verify.log("other", Verify.WARNING, "shown", " twice");
        Verify.threadPrintln("" + Verify.createFromJSON(Point.class, "{'x': IntSet(8, 9)}").x);
        Verify.println(Asker.asks("OnAnyJvm") + " " + Asker.asks("java.lang.Object") + " " + Asker.asks("OnAnyJvm$Asker"));

        Point point = new Point();
        Verify.setShared(point, true);
        Verify.freezeSharedness(point, true);
        Verify.setShared(point, false);
        Verify.println(Verify.isShared(point) + " " + Verify.isShared(new Point()) + " " + Verify.vmIsMatchingStates());

        File file = File.createTempFile("object", ".ser");
        Verify.writeObjectToFile(List.of("a", 2), file.getPath());
        Verify.println(Verify.readObjectFromFile(List.class, file.getPath()) + " " + file.delete());
        Verify.addComment("no effect");
        Verify.terminateSearch();
        Verify.println(Verify.getInt("unconfigured") + " " + Verify.randomObject("OnAnyJvm$Point"));
    }
}
