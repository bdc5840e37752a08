import java.io.IOException;

/** Reads lines of a type, an operation and two operands, and prints for each whether it was refused. */
public class Operations {
    static long apply(char operation, int a, int b) {
        switch (operation) {
            case '+': return a + b;
            case '-': return a - b;
            case '*': return a * b;
            case '/': return a / b;
            case 'n': return -a;
            case 'i': return ++a;
            default: return a -= 1000;
        }
    }

    static long apply(char operation, long a, long b) {
        switch (operation) {
            case '+': return a + b;
            case '-': return a - b;
            case '*': return a * b;
            case '/': return a / b;
            case 'n': return -a;
            case 'i': return ++a;
            default: return a -= 1000;
        }
    }

    public static void main(String[] args) throws IOException {
        StringBuilder results = new StringBuilder();
        for (String line : new String(System.in.readAllBytes()).split("\n")) {
            String[] words = line.split(" ");
            char operation = words[1].charAt(0);
            long a = Long.parseLong(words[2]);
            long b = Long.parseLong(words[3]);
            try {
                results.append(words[0].equals("32") ? apply(operation, (int) a, (int) b) : apply(operation, a, b));
            } catch (ArithmeticException e) {
                results.append(e.getMessage().contains("overflow") ? "overflow" : "undefined");
            }
            results.append(' ');
        }
        System.out.println("results " + results);
    }
}
