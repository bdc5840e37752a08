// Encoding reads characters that another thread may be changing.
// expect: verified
// outcome: 97
// outcome: 98

public class EncodeSharedChars {
    public static void main(String[] args) throws Exception {
        char[] chars = {'a'};
        java.util.function.IntSupplier encode = () -> java.nio.charset.StandardCharsets.UTF_8.encode(java.nio.CharBuffer.wrap(chars)).get();
        encode.getAsInt(); // so that no class is first used below
        new Thread(() -> chars[0] = 'b').start();
        System.out.println(encode.getAsInt());
    }
}
