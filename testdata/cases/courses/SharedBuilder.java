// Two appends to one StringBuilder can lose a character.
// expect: assertion

public class SharedBuilder {
    public static void main(String[] args) throws Exception {
        StringBuilder text = new StringBuilder();
        Thread other = new Thread(() -> text.append('a'));
        other.start();
        text.append('b');
        other.join();
        assert text.length() == 2;
    }
}
