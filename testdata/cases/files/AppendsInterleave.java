// Two threads append to one file through java.nio, in either order.
// expect: verified
// outcome: ab
// outcome: ba
import java.io.*;
import java.nio.file.*;

public class AppendsInterleave {
  static void append(Path file, String text) {
    try {
      Files.writeString(file, text, StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static void main(String[] args) throws Exception {
    Path file = Files.createTempFile("log", null);
    Thread other = new Thread(() -> append(file, "a"));
    other.start();
    append(file, "b");
    other.join();
    System.out.println(Files.readString(file));
  }
}
