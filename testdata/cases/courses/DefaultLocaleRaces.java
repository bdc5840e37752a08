// A format sees the default locale from before or after a change.
// expect: verified
// outcome: 1.5
// outcome: 1,5
import java.util.*;

public class DefaultLocaleRaces {
    public static void main(String[] args) throws Exception {
        Locale.setDefault(Locale.US);
        new Thread(() -> Locale.setDefault(Locale.GERMANY)).start();
        System.out.println(String.format("%.1f", 1.5));
    }
}
