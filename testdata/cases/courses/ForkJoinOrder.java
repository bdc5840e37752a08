// Forked tasks can run in every order.
// expect: verified
// outcome: abc
// outcome: acb
// outcome: bac
// outcome: bca
// outcome: cab
// outcome: cba
import java.util.concurrent.*;

public class ForkJoinOrder {
    public static void main(String[] args) throws Exception {
        StringBuffer order = new StringBuffer();
        ForkJoinTask<?> a = ForkJoinTask.adapt(() -> order.append('a')).fork();
        ForkJoinTask<?> b = ForkJoinTask.adapt(() -> order.append('b')).fork();
        order.append('c');
        a.join();
        b.join();
        System.out.println(order);
    }
}
