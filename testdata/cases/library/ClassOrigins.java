// Code sources, packages, assertion settings, and the options of a StackWalker.
// expect: output
import java.lang.StackWalker.Option;
import java.util.*;

public class ClassOrigins {
  static class Quiet { static boolean asserts() { return Quiet.class.desiredAssertionStatus(); } }

  public static String walk(int depth) {
    if (depth > 0) return walk(depth - 1);
    StackWalker.StackFrame top = StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE).walk(s -> s.findFirst()).get();
    long frames = StackWalker.getInstance().walk(s -> s.count());
    boolean reflective = StackWalker.getInstance(Option.SHOW_REFLECT_FRAMES).walk(s -> s.anyMatch(f -> f.getMethodName().equals("invoke")));
    return top + " " + top.getDeclaringClass() + " " + top.getMethodType() + " " + top.getDescriptor() + " " + frames + " " + reflective;
  }

  public static void main(String[] args) throws Exception {
    java.security.ProtectionDomain domain = ClassOrigins.class.getProtectionDomain();
    System.out.println(domain.getCodeSource().getLocation().getProtocol() + " " + (domain == Quiet.class.getProtectionDomain()));
    System.out.println(String.class.getProtectionDomain().getCodeSource() + " " + ClassOrigins.class.getSigners());
    System.out.println(String.class.getPackage() + " '" + ClassOrigins.class.getPackage().getName() + "' " + Arrays.asList(Package.getPackages()).contains(List.class.getPackage()));

    ClassOrigins.class.getClassLoader().setClassAssertionStatus("ClassOrigins$Quiet", false);
    System.out.println(Quiet.asserts() + " " + ClassOrigins.class.desiredAssertionStatus());

    System.out.println(ClassOrigins.class.getMethod("walk", int.class).invoke(null, 1500));
    try {
      StackWalker.getInstance().walk(s -> s).count();
    } catch (IllegalStateException e) {
      System.out.println("the walk is over");
    }
    try {
      StackWalker.getInstance().walk(s -> s.findFirst()).get().getDeclaringClass();
    } catch (UnsupportedOperationException e) {
      System.out.println("no class is retained");
    }
  }
}
