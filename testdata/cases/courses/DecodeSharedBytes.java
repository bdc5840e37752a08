// Decoding reads bytes that another thread may be changing.
// expect: verified
// outcome: a
// outcome: b

public class DecodeSharedBytes {
    public static void main(String[] args) throws Exception {
        byte[] bytes = {'a'};
        new Thread(() -> bytes[0] = 'b').start();
        System.out.println(new String(bytes));
    }
}
