import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** Calls a static method, by its class and name, with zeros and nulls. */
public class Caller {
    public static void main(String[] args) throws Throwable {
        for (Method method : Class.forName(args[0]).getDeclaredMethods()) {
            if (!method.getName().equals(args[1])) continue;
            Class<?>[] types = method.getParameterTypes();
            Object[] values = new Object[types.length];
            for (int i = 0; i < types.length; i++) values[i] = Array.get(Array.newInstance(types[i], 1), 0);
            try {
                method.invoke(null, values);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        }
    }
}
