// A thread sees the default time zone from before or after a change.
// expect: verified
// outcome: UTC
// outcome: Asia/Tokyo
import java.util.*;

public class DefaultZoneRaces {
    public static void main(String[] args) throws Exception {
        TimeZone.setDefault(TimeZone.getTimeZone("UTC"));
        new Thread(() -> TimeZone.setDefault(TimeZone.getTimeZone("Asia/Tokyo"))).start();
        System.out.println(TimeZone.getDefault().getID());
    }
}
