// A system property is seen before or after it is set.
// expect: verified
// outcome: null
// outcome: on

public class PropertyRaces {
    public static void main(String[] args) throws Exception {
        new Thread(() -> System.setProperty("mode", "on")).start();
        System.out.println(System.getProperty("mode"));
    }
}
