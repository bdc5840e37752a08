// Each branch changes a file and a folder, and must see nothing of what the other branch did.
// expect: verified
// outcome: base-left [a.txt, left]
// outcome: base-right [b.txt]
import gov.nasa.jpf.vm.Verify;
import java.io.*;
import java.nio.file.*;
import java.util.*;

public class WriteIsUndone {
  public static void main(String[] args) throws IOException {
    Path root = Files.createTempDirectory("undone"), file = root.resolve("a.txt");
    OutputStream out = new FileOutputStream(file.toFile());
    out.write("base".getBytes());
    if (Verify.getBoolean()) {
      out.write("-left".getBytes());
      Files.createDirectory(root.resolve("left"));
    } else {
      out.write("-right".getBytes());
      file = Files.move(file, root.resolve("b.txt"));
    }
    out.close();
    System.out.println(Files.readString(file) + " " + new TreeSet<>(List.of(root.toFile().list())));
  }
}
