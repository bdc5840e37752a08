// A cleaning action runs in the cleaner's thread, so it may or may not have run when System.gc() returns.
// expect: verified
// outcome: false
// outcome: true
import java.lang.ref.Cleaner;

public class CleanerRunsAlongside {
  static volatile boolean cleaned;

  public static void main(String[] args) {
    Cleaner.create().register(new Object(), () -> cleaned = true);
    System.gc();
    System.out.println(cleaned);
  }
}
