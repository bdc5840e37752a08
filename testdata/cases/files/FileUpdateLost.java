// Two threads each read a count from a file and write it back, with no lock.
// expect: verified
// outcome: 1
// outcome: 2
import java.io.*;

public class FileUpdateLost {
  static void increment(File file) {
    try (RandomAccessFile count = new RandomAccessFile(file, "rw")) {
      int value = count.read();
      count.seek(0);
      count.write(value + 1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static void main(String[] args) throws Exception {
    File file = File.createTempFile("count", null);
    try (OutputStream out = new FileOutputStream(file)) {
      out.write(0);
    }
    Thread other = new Thread(() -> increment(file));
    other.start();
    increment(file);
    other.join();
    try (InputStream in = new FileInputStream(file)) {
      System.out.println(in.read());
    }
  }
}
