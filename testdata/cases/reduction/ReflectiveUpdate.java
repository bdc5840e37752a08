// Threads switch inside a method called by reflection, and between a Field's get and set.
// expect: verified
// outcome: 1 1
// outcome: 1 2
// outcome: 2 1
// outcome: 2 2
import java.lang.reflect.Field;

public class ReflectiveUpdate {
  static int byMethod;
  int byField;

  static void bump() { byMethod++; }

  public static void main(String[] args) throws Exception {
    ReflectiveUpdate shared = new ReflectiveUpdate();
    Runnable work = () -> {
      try {
        ReflectiveUpdate.class.getDeclaredMethod("bump").invoke(null);
        Field field = ReflectiveUpdate.class.getDeclaredField("byField");
        field.setInt(shared, field.getInt(shared) + 1);
      } catch (ReflectiveOperationException e) {
        throw new AssertionError(e);
      }
    };
    Thread other = new Thread(work);
    other.start();
    work.run();
    other.join();
    System.out.println(byMethod + " " + shared.byField);
  }
}
