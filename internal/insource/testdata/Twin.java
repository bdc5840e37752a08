package sojourner.insource;

import java.util.Base64;
import java.util.Scanner;

/** Reads a specification in Base64 from each line, and prints what the Java parser makes of it. */
final class Twin {
    public static void main(String[] args) throws Exception {
        for (Scanner lines = new Scanner(System.in); lines.hasNextLine(); ) {
            String source = new String(Base64.getDecoder().decode(lines.nextLine()), "UTF-8");
            try {
                Term calls = new Parser(source).calls;
                calls.pick(calls.count - 1);
                System.out.println(calls.count + " tests");
            } catch (Malformed mistake) {
                System.out.println("refused");
            }
        }
    }
}
