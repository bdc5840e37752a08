// A formula begins once its classes are initialised, and X is the next change.
// flags: --ltl []"Light.color>=1"&&[]("Light.color==1"->X"Light.color==2")
// expect: verified

public class FirstValues {
    static class Light {
        static int color = 1;
    }

    public static void main(String[] args) throws Exception {
        Light.color = 1;
        Light.color = 2;
    }
}
