// System.gc() clears and enqueues the weak and phantom references to garbage, and wakes cleaners.
// expect: output
import java.lang.ref.*;
import java.util.*;
import java.util.concurrent.CountDownLatch;

public class ClearedReferences {
  public static void main(String[] args) throws Exception {
    ReferenceQueue<Object> queue = new ReferenceQueue<>();
    Object kept = new Object();
    Reference<Object> toKept = new WeakReference<>(kept, queue);
    Reference<Object> weak = new WeakReference<>(new Object(), queue);
    Reference<Object> phantom = new PhantomReference<>(new Object(), queue);
    Reference<Object> soft = new SoftReference<>(new Object(), queue);
    Reference<Object> behindSoft = new WeakReference<>(soft.get());
    Map<Object, String> map = new WeakHashMap<>();
    map.put(kept, "kept");
    map.put(new Object(), "dropped");
    CountDownLatch cleaned = new CountDownLatch(1);
    Cleaner.create().register(new Object(), cleaned::countDown);

    System.gc();

    System.out.println(Set.of(queue.remove(), queue.remove()).equals(Set.of(weak, phantom)));
    System.out.println(weak.get() + " " + (toKept.get() == kept) + " " + (behindSoft.get() != null) + " " + queue.poll());
    cleaned.await();
    while (map.size() > 1) Thread.yield();
    System.out.println(map.values());
    Reference.reachabilityFence(kept);
    Reference.reachabilityFence(soft);
  }
}
