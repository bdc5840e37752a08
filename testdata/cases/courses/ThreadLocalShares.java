// Two threads put one object in their thread-locals.
// expect: verified
// outcome: 1
// outcome: 2

public class ThreadLocalShares {
    public static void main(String[] args) throws Exception {
        int[] box = new int[1];
        ThreadLocal<int[]> local = ThreadLocal.withInitial(() -> box);
        Thread child = new Thread(() -> local.get()[0]++);
        child.start();
        local.get()[0]++;
        child.join();
        System.out.println(box[0]);
    }
}
