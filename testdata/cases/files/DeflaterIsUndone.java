// A compressed stream is half written at a choice, and half read at another.
// expect: verified
// outcome: start left
// outcome: start right
import gov.nasa.jpf.vm.Verify;
import java.io.*;
import java.util.zip.*;

public class DeflaterIsUndone {
  public static void main(String[] args) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write("start ".getBytes());
      out.write((Verify.getBoolean() ? "left" : "right").getBytes());
    }
    InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed.toByteArray()));
    String head = new String(in.readNBytes(2));
    head += new String(in.readNBytes(Verify.getInt(0, 2)));
    System.out.println(head + new String(in.readAllBytes()));
  }
}
