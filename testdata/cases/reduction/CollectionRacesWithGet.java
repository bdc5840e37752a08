// A reader finds a weak reference full or cleared, as it runs before or after System.gc().
// expect: verified
// outcome: cleared
// outcome: full
import java.lang.ref.WeakReference;

public class CollectionRacesWithGet {
  public static void main(String[] args) throws Exception {
    WeakReference<Object> weak = new WeakReference<>(new Object());
    Thread reader = new Thread(() -> System.out.println(weak.get() == null ? "cleared" : "full"));
    reader.start();
    System.gc();
    reader.join();
  }
}
