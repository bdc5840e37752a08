// VarHandle accesses that convert their arguments, fail, or initialise a class.
// expect: output
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

public class VarHandleCorners {
    interface Attempt { Object run() throws Throwable; }

    static class Late {
        static long count = 5;
        static { System.out.println("Late is initialised"); }
    }

    final int fixed = 1;
    byte small = 127;
    char letter = 'a';
    boolean flag;
    long wide;
    float single;
    double real;
    CharSequence text = "text";

    static void show(Attempt attempt) {
        try {
            System.out.println(attempt.run());
        } catch (Throwable t) {
            System.out.println(t.toString().split("@")[0]);
        }
    }

    static VarHandle field(String name, Class<?> type) throws ReflectiveOperationException {
        return MethodHandles.lookup().findVarHandle(VarHandleCorners.class, name, type);
    }

    public static void main(String[] args) throws Throwable {
        VarHandleCorners it = new VarHandleCorners();
        VarHandle wide = field("wide", long.class), text = field("text", CharSequence.class), fixed = field("fixed", int.class);
        show(() -> wide.compareAndSet(it, 0, -3) + " " + (double) wide.getAndAdd(it, 'a') + " " + wide.get(it));
        show(() -> (int) field("small", byte.class).getAndAdd(it, (byte) 1) + " " + it.small);
        show(() -> (int) field("letter", char.class).getAndBitwiseXor(it, ' ') + " " + it.letter);
        show(() -> field("flag", boolean.class).getAndBitwiseOr(it, true) + " " + it.flag);
        show(() -> (double) field("single", float.class).getAndAdd(it, 1L << 40) + " " + it.single);
        show(() -> field("real", double.class).compareAndSet(it, -0.0, 1f) + " " + it.real);
        show(() -> wide.getAndSet(it, (Object) 7) + " " + it.wide);
        show(() -> (int) wide.get(it));
        show(() -> wide.get(it, 1));
        show(() -> wide.get("other"));
        show(() -> (long) wide.get((VarHandleCorners) null));
        show(() -> text.getAndSet(it, 3));
        show(() -> (StringBuilder) text.getAndSet(it, "next"));
        show(() -> text.getAndAdd(it, it.text));
        show(() -> fixed.getAndSet(it, 2));
        show(() -> fixed.isAccessModeSupported(VarHandle.AccessMode.SET) + " " + fixed.varType() + fixed.coordinateTypes());
        show(() -> wide.toMethodHandle(VarHandle.AccessMode.GET).invoke(it));
        show(() -> MethodHandles.varHandleInvoker(VarHandle.AccessMode.GET, text.accessModeType(VarHandle.AccessMode.GET)).invoke(text, it));
        show(() -> field("wide", int.class));
        show(() -> MethodHandles.lookup().findVarHandle(Late.class, "count", long.class));
        show(() -> MethodHandles.lookup().findVarHandle(String.class, "hash", int.class) == null);

        VarHandle count = MethodHandles.lookup().findStaticVarHandle(Late.class, "count", long.class);
        System.out.println("found");
        show(() -> (long) count.getAndAdd(1) + " " + Late.count);

        VarHandle objects = MethodHandles.arrayElementVarHandle(Object[].class), shorts = MethodHandles.arrayElementVarHandle(short[].class);
        String[] names = {"a", "b"};
        show(() -> objects.compareAndSet(names, 1, new Object(), "c") + " " + (String) objects.getAndSet(names, (byte) 1, "d") + names[1]);
        show(() -> objects.getAndSet(names, 0, new Object()));
        show(() -> objects.getVolatile(names, 2));
        show(() -> (short) shorts.getAndAdd(new short[] {-1, -2}, 1, (short) 1));
        show(() -> (short) shorts.get(new short[1], -1));
        show(() -> (short) shorts.get(new int[1], 0) > 0);

        VarHandle inArray = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
        VarHandle inBuffer = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
        show(() -> (long) inArray.get(new byte[] {0, -1, 2, 3, 4}, 1));
        show(() -> inArray.get(new byte[4], 1));
        ByteBuffer buffer = ByteBuffer.allocate(16);
        inBuffer.set(buffer, 3, 258);
        show(() -> buffer.get(4) + " " + inBuffer.get(buffer, 3));
    }
}
