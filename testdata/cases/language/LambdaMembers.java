// expect: output
import java.lang.reflect.Method;

public class LambdaMembers {
    public static void main(String[] args) {
        Runnable lambda = () -> {};
        for (Method method : lambda.getClass().getDeclaredMethods()) {
            System.out.println(method.getName());
        }
    }
}
