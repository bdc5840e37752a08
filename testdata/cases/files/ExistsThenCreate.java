// Two threads create a file if it is missing. Both may find it missing.
// expect: exception java.nio.file.FileAlreadyExistsException
import java.nio.file.*;

public class ExistsThenCreate {
  public static void main(String[] args) throws Exception {
    Path marker = Files.createTempDirectory("race").resolve("marker");
    new Thread(() -> marker.toFile().mkdir()).start();
    if (!Files.exists(marker)) Files.createFile(marker);
  }
}
