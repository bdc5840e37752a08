// Recursive tasks in a pool of two give one sum.
// expect: verified
// outcome: 2
import java.util.concurrent.*;

public class ForkJoinFibonacci {
    static class Fibonacci extends RecursiveTask<Integer> {
        final int n;
        Fibonacci(int n) { this.n = n; }
        protected Integer compute() {
            if (n < 2) return n;
            Fibonacci left = new Fibonacci(n - 1);
            left.fork();
            return new Fibonacci(n - 2).compute() + left.join();
        }
    }

    public static void main(String[] args) throws Exception {
        System.out.println(new ForkJoinPool(2).invoke(new Fibonacci(3)));
    }
}
