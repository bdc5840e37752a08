// A pipe carries bytes from one thread to another.
// expect: verified
// outcome: 7 -1
import java.io.*;
import java.util.concurrent.*;

public class PipeBetweenThreads {
    public static void main(String[] args) throws Exception {
        PipedOutputStream out = new PipedOutputStream();
        PipedInputStream in = new PipedInputStream(out, 4);
        new Thread(new FutureTask<>(() -> { out.write(7); out.close(); return null; })).start();
        System.out.println(in.read() + " " + in.read());
    }
}
