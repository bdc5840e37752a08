import gov.nasa.jpf.annotation.Test;
import java.util.List;

/** Carries its own tests. The one of warmTwice fails, on a schedule that an ordinary run seldom takes. */
public class Thermostat {
    static final double EPS = 1e-9;

    int target;

    public Thermostat(int target) {
        this.target = target;
    }

    @Test({"(100) == 212", "(-40) within -40 +- EPS", "(-274|-1000) throws IllegalArgumentException"})
    static double fahrenheit(double celsius) {
        if (celsius < -273.15) {
            throw new IllegalArgumentException("below absolute zero");
        }
        return celsius * 1.8 + 32;
    }

    @Test("this(18)|this(21).(1[05].5) within 0,100, satisfies NoAlloc")
    int power(double room) {
        return (int) Math.min(100, Math.max(0, (target - room) * 20));
    }

    @Test("this(20).(#'<hall|attic>', {19, 2[01]}) matches '\\w+: 19 to 2\\d'")
    String summary(String room, List<Integer> readings) {
        return room + ": " + readings.get(0) + " to " + readings.get(readings.size() - 1);
    }

    @Test("this(20).() == 22")
    int warmTwice() throws InterruptedException {
        Thread remote = new Thread(() -> target++, "remote");
        remote.start();
        target++;
        remote.join();
        return target;
    }
}
