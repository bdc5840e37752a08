// expect: deadlock
public class InitCycle {
    static class A { static int x = B.y + 1; }
    static class B { static int y = A.x + 1; }

    public static void main(String[] args) throws Exception {
        new Thread(() -> System.out.println(A.x), "other").start();
        System.out.println(B.y);
    }
}
