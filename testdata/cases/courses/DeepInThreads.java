// Threads switch at the bottom of a deep recursion.
// expect: verified
// outcome: 1
// outcome: 2

public class DeepInThreads {
    static int count;

    static int descend(int depth) { return depth == 0 ? count++ : descend(depth - 1) + 1; }

    public static void main(String[] args) throws Exception {
        Thread other = new Thread(() -> descend(3000));
        other.start();
        descend(3000);
        other.join();
        System.out.println(count);
    }
}
