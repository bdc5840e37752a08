// expect: exception java.lang.ArithmeticException
// jdk: 21
public class Shapes {
    sealed interface Shape {}
    record Square(int side) implements Shape {}
    record Strip(int area, int width) implements Shape {}

    static volatile Shape shape = new Square(2);

    public static void main(String[] args) throws Exception {
        Thread.ofVirtual().start(() -> shape = new Strip(4, 0));
        int length = switch (shape) {
            case Square(int side) -> side;
            case Strip(int area, int width) -> area / width;
        };
    }
}
