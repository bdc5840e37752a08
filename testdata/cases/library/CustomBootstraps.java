// A generated class links call sites and dynamic constants through the program's own bootstrap methods.
// expect: output
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.invoke.*;
import java.util.Arrays;

public class CustomBootstraps {
    static int links;

    static Object bootstrap(MethodHandles.Lookup lookup, String name, Object type, Object... constants) {
        System.out.println(lookup.lookupClass().getName() + " " + name + " " + type + " " + Arrays.toString(constants));
        if (name.equals("broken")) {
            throw new IllegalStateException();
        }
        long value = ++links;
        return type instanceof Class ? (Object) value : new ConstantCallSite(MethodHandles.constant(long.class, value));
    }

    /** Writes a class file, one pool entry at a time. */
    static class Generator {
        final ByteArrayOutputStream poolBytes = new ByteArrayOutputStream();
        final DataOutputStream pool = new DataOutputStream(poolBytes);
        int entries;

        int text(String text) throws IOException {
            pool.write(1);
            pool.writeUTF(text);
            return ++entries;
        }

        int entry(int tag, int... halves) throws IOException {
            pool.write(tag);
            shorts(pool, halves);
            return ++entries;
        }

        int member(int tag, int owner, String name, String type) throws IOException {
            return entry(tag, owner, entry(12, text(name), text(type)));
        }

        static void shorts(DataOutputStream out, int... values) throws IOException {
            for (int value : values) {
                out.writeShort(value);
            }
        }

        void method(DataOutputStream out, String name, int... code) throws IOException {
            shorts(out, 9, text(name), text("()J"), 1, text("Code"), 0, code.length + 12, 4, 0, 0, code.length);
            for (int b : code) {
                out.write(b);
            }
            shorts(out, 0, 0);
        }

        byte[] generate() throws IOException {
            final int invokedynamic = 186, ldc2 = 20, ladd = 97, lreturn = 173;
            int target = member(10, entry(7, text("CustomBootstraps")), "bootstrap",
                "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/Object;");
            pool.write(15);
            int handle = entry(6, target);
            int site = member(18, 0, "site", "()J"), broken = member(18, 0, "broken", "()J"), constant = member(17, 1, "constant", "J");

            ByteArrayOutputStream rest = new ByteArrayOutputStream();
            DataOutputStream out = new DataOutputStream(rest);
            shorts(out, 1, entry(7, text("Generated")), entry(7, text("java/lang/Object")), 0, 0, 3);
            method(out, "sites", invokedynamic, 0, site, 0, 0, invokedynamic, 0, site, 0, 0, ladd, lreturn);
            method(out, "constant", ldc2, 0, constant, lreturn);
            method(out, "broken", invokedynamic, 0, broken, 0, 0, lreturn);
            shorts(out, 1, text("BootstrapMethods"), 0, 20, 2);
            shorts(out, handle, 5, entry(3, -1, -7), entry(8, text("text")), entry(16, text("(I)V")), handle, constant);
            shorts(out, handle, 0);

            ByteArrayOutputStream file = new ByteArrayOutputStream();
            shorts(new DataOutputStream(file), 0xcafe, 0xbabe, 0, 55, entries + 1);
            poolBytes.writeTo(file);
            rest.writeTo(file);
            return file.toByteArray();
        }
    }

    public static void main(String[] args) throws Throwable {
        Class<?> generated = MethodHandles.lookup().defineClass(new Generator().generate());
        for (String name : "sites sites constant broken broken".split(" ")) {
            try {
                System.out.println((long) MethodHandles.lookup().findStatic(generated, name, MethodType.methodType(long.class)).invokeExact());
            } catch (BootstrapMethodError e) {
                System.out.println(e.getClass().getName());
            }
        }
    }
}
