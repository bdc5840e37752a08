// One printf is not split by another.
// expect: verified
// outcome: a1 b2 .
// outcome: b2 a1 .

public class PrintfInTwoThreads {
    public static void main(String[] args) throws Exception {
        Thread other = new Thread(() -> System.out.printf("%s%d ", "a", 1));
        other.start();
        System.out.printf("%s%d ", "b", 2);
        other.join();
        System.out.println(".");
    }
}
