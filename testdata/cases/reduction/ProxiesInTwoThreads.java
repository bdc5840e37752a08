// Two threads each make a proxy and read an annotation; only the handler's update is a race.
// expect: verified
// outcome: 1
// outcome: 2
import java.lang.annotation.*;
import java.lang.reflect.Proxy;

public class ProxiesInTwoThreads {
  @Retention(RetentionPolicy.RUNTIME) @interface Amount { int value(); }
  interface Counter { @Amount(1) void add(); }

  static int total;

  static void addThroughProxy() {
    Object proxy = Proxy.newProxyInstance(Counter.class.getClassLoader(), new Class<?>[] {Counter.class}, (self, method, args) -> {
      total += method.getAnnotation(Amount.class).value();
      return null;
    });
    ((Counter) proxy).add();
  }

  public static void main(String[] args) throws Exception {
    Thread other = new Thread(ProxiesInTwoThreads::addThroughProxy);
    other.start();
    addThroughProxy();
    other.join();
    System.out.println(total);
  }
}
