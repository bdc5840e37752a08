// Two threads are the first to ask for the default time zone.
// expect: verified
// outcome: true
import java.time.*;
import java.util.concurrent.*;

public class DefaultZoneFirstUse {
    public static void main(String[] args) throws Exception {
        FutureTask<ZoneId> other = new FutureTask<>(ZoneId::systemDefault);
        new Thread(other).start();
        System.out.println(ZoneId.systemDefault().equals(other.get()));
    }
}
