package sojourner.api;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** Serialises objects to files and back, with no checked exceptions. */
public final class ObjectFiles {
    private ObjectFiles() {}

    /** Makes an object a file's only content. */
    public static void write(Object object, String file) {
        try (OutputStream bytes = new FileOutputStream(file); ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(object);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Reads a file's first object. */
    public static Object read(String file) {
        try (InputStream bytes = new FileInputStream(file); ObjectInputStream in = new ObjectInputStream(bytes)) {
            return in.readObject();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        } catch (ClassNotFoundException absent) {
            throw new TypeNotPresentException(absent.getMessage(), absent);
        }
    }
}
