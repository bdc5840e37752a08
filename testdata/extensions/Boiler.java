import gov.nasa.jpf.vm.Verify;

/** The program of the package's examples. The argument picks where the temperature comes from. */
public class Boiler {
    static int power;

    static native int sensor();

    static int setting() {
        return 20;
    }

    static void heat(int gap) {
        power = gap * 200_000_000;
    }

    public static void main(String[] args) {
        int temperature;
        switch (args[0]) {
            case "sensor": temperature = sensor(); break;
            case "named": temperature = Verify.getInt("temperature"); break;
            default: temperature = 5 * Verify.getInt(1, 3);
        }
        heat(setting() - temperature);
        System.out.print(power);
    }
}
