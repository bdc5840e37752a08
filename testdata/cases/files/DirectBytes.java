// Natives that take direct buffers or convert arrays in bulk, and a zip file system.
// expect: output
import java.io.*;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.*;
import java.util.*;
import java.util.zip.*;

public class DirectBytes extends ClassLoader {
  public static class Plugin {}

  static ByteBuffer direct(byte[] bytes) {
    return ByteBuffer.allocateDirect(bytes.length + 1).put((byte) 0).put(bytes).position(1);
  }

  public static void main(String[] args) throws Exception {
    byte[] code = DirectBytes.class.getResourceAsStream("DirectBytes$Plugin.class").readAllBytes();
    System.out.println(new DirectBytes().defineClass(null, direct(code), null).getName());

    byte[] text = "to be or not to be".getBytes();
    Deflater deflater = new Deflater();
    deflater.setDictionary(direct("not to".getBytes()));
    deflater.setInput(direct(text));
    deflater.finish();
    ByteBuffer packed = ByteBuffer.allocateDirect(99), unpacked = ByteBuffer.allocateDirect(text.length);
    deflater.deflate(packed);
    Inflater inflater = new Inflater();
    inflater.setInput(packed.flip());
    System.out.println(inflater.inflate(unpacked) + " " + inflater.needsDictionary() + " " + inflater.getAdler());
    inflater.setDictionary("not to".getBytes());
    System.out.println(inflater.inflate(unpacked) + " " + inflater.finished() + " " + inflater.getRemaining());
    CRC32 sum = new CRC32();
    sum.update(unpacked.flip().position(3));
    System.out.println(sum.getValue());

    ByteArrayOutputStream serial = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(serial)) {
      out.writeObject(new Object[] {new float[] {1.5f, Float.intBitsToFloat(-1)}, new double[] {-2.25, 1e300}});
    }
    Object[] read = (Object[]) new ObjectInputStream(new ByteArrayInputStream(serial.toByteArray())).readObject();
    System.out.println(Arrays.hashCode(serial.toByteArray()) + " " + Arrays.deepToString(read));

    Path folder = Files.createTempDirectory("zipped"), zip = folder.resolve("a.zip");
    try (java.nio.file.FileSystem inside = FileSystems.newFileSystem(URI.create("jar:" + zip.toUri()), Map.of("create", "true"))) {
      Files.write(inside.getPath("entry"), text);
    }
    try (ZipFile file = new ZipFile(zip.toFile())) {
      System.out.println(new String(file.getInputStream(file.getEntry("entry")).readAllBytes()));
    }
    Files.delete(zip);
    Files.delete(folder);
  }
}
