import gov.nasa.jpf.aprop.tools.MethodTester;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.runner.JUnitCore;
import org.junit.runner.Result;
import org.junit.runner.notification.Failure;

/** Compiles the files that follow a folder, and runs their tests. One JVM does it all, to save time. */
public class Driver {
    public static void main(String[] args) throws Exception {
        List<String> options = new ArrayList<>(List.of("-g", "-proc:none", "-encoding", "ascii", "-d", args[0]));
        List<String> files = List.of(args).subList(1, args.length);
        options.addAll(files);
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, options.toArray(new String[0])) != 0) {
            System.exit(1);
        }
        List<Class<?>> tests = new ArrayList<>();
        for (String file : files) {
            if (file.endsWith("Test.java")) {
                tests.add(Class.forName(file.replace(".java", "").replace('/', '.')));
            }
        }
        Result result = new JUnitCore().run(tests.toArray(new Class<?>[0]));
        for (Failure failure : result.getFailures()) {
            System.out.println("failed " + failure);
        }
        System.out.println("ran " + result.getRunCount() + ", failed " + result.getFailureCount() + ", rate " + shop.Cart.rate);
        MethodTester.main(new String[] {"Echo"});
    }
}
