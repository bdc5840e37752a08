// java.io.File, links, permissions, channels and the failures of each.
// expect: output
import static java.nio.file.StandardOpenOption.*;

import java.io.*;
import java.nio.*;
import java.nio.channels.*;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.util.*;

public class FileTour {
  interface Action { Object run() throws Exception; }

  static Path root;

  static void show(Action... actions) {
    for (Action action : actions) {
      Object result;
      try { result = action.run(); } catch (Exception e) { result = e; }
      System.out.println(String.valueOf(result).replace(root.toString(), "ROOT"));
    }
  }

  static void plainFiles() throws IOException {
    File folder = root.resolve("p/q").toFile(), file = new File(folder, "f"), moved = root.resolve("p/r").toFile();
    show(folder::mkdirs, folder::mkdir, file::createNewFile, file::createNewFile, file::isFile, folder::delete,
        () -> new FileInputStream(folder), () -> new FileOutputStream(new File(file, "x")), () -> new FileReader(new File(folder, "none")),
        () -> new File(folder, "../none/../q/./f").getCanonicalPath(), () -> file.setLastModified(5000), file::lastModified,
        () -> file.setExecutable(true), file::canExecute, file::list);
    RandomAccessFile random = new RandomAccessFile(file, "rw");
    random.seek(1000);
    random.writeUTF("far");
    random.setLength(1003);
    show(random::getFilePointer, random::read, file::length, () -> folder.renameTo(moved), file::exists, () -> new File(moved, "f").delete(), random::length);
    random.getFD().sync();
    random.close();
    show(random::read);
  }

  static void links() throws IOException {
    Path file = Files.writeString(root.resolve("file"), "text"), soft = Files.createSymbolicLink(root.resolve("soft"), Path.of("file"));
    Path hard = Files.createLink(root.resolve("hard"), file), loop = Files.createSymbolicLink(root.resolve("loop"), Path.of("loop"));
    Files.writeString(hard, "more", APPEND);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
    Path copy = Files.copy(soft, root.resolve("copy"), StandardCopyOption.COPY_ATTRIBUTES);
    show(() -> Files.readString(soft), () -> Files.readSymbolicLink(soft), soft::toRealPath, () -> Files.isSameFile(hard, soft), () -> Files.exists(loop),
        () -> Files.getAttribute(file, "unix:nlink"), () -> PosixFilePermissions.toString(Files.getPosixFilePermissions(copy)),
        () -> Files.getOwner(copy).equals(Files.getOwner(file)), () -> Files.isWritable(copy), () -> Files.newDirectoryStream(file),
        () -> Files.move(root.resolve("p"), root.resolve("p/r/inside")), () -> Files.readString(root.resolve("p")));
    try (SecureDirectoryStream<Path> stream = (SecureDirectoryStream<Path>) Files.newDirectoryStream(root)) {
      TreeSet<Path> names = new TreeSet<>();
      stream.forEach(names::add);
      stream.deleteFile(Path.of("loop"));
      show(() -> names, () -> Files.isSymbolicLink(loop));
    }
  }

  static void channels() throws IOException {
    try (FileChannel a = FileChannel.open(root.resolve("a"), CREATE, READ, WRITE); FileChannel b = FileChannel.open(root.resolve("b"), CREATE, READ, WRITE)) {
      ByteBuffer first = ByteBuffer.allocate(2), second = ByteBuffer.allocateDirect(9);
      show(() -> a.write(new ByteBuffer[] {ByteBuffer.wrap("abc".getBytes()), ByteBuffer.wrap("defg".getBytes())}),
          () -> a.position(1).read(new ByteBuffer[] {first, second}), () -> second.get(1), () -> a.read(new ByteBuffer[] {second}),
          () -> a.transferTo(2, 99, b), () -> b.transferFrom(a.position(0), 5, 3), b::size, () -> a.tryLock().isValid(), a::tryLock,
          () -> a.map(FileChannel.MapMode.READ_ONLY, 3, 2).get(1), () -> Files.readString(root.resolve("b")));
      b.force(true);
    }
  }

  public static void main(String[] args) throws IOException {
    root = Files.createTempDirectory("tour").toRealPath();
    try {
      plainFiles();
      links();
      channels();
    } finally {
      for (Path path : Files.walk(root).sorted(Comparator.reverseOrder()).toArray(Path[]::new)) Files.delete(path);
    }
  }
}
