import java.lang.annotation.*;

public sealed interface Sample<T> {
  long LIMIT = -2;

  @Retention(RetentionPolicy.RUNTIME)
  @interface Note { Deprecated[] nested(); ElementType kind(); }

  record Point(int x, String label) implements Sample<String> {
    @Note(nested = {@Deprecated(since = "1")}, kind = ElementType.TYPE)
    @Deprecated
    static Runnable task(final int count) throws Exception {
      Object local = new Object() {};
      return local::notify;
    }
  }
}
