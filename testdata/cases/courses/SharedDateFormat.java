// A SimpleDateFormat that two threads share mixes their dates.
// expect: assertion
import java.util.*;

public class SharedDateFormat {
    public static void main(String[] args) throws Exception {
        java.text.DateFormat format = new java.text.SimpleDateFormat("yyyy");
        new Thread(() -> format.format(new Date(1_000_000_000_000L))).start();
        assert format.format(new Date(1_000_000_000L)).equals("1970");
    }
}
