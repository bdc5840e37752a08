import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/** Reads lines of source, output folder and class path, separated by tabs, and compiles each. */
public class CompileCases {
    public static void main(String[] args) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        BufferedReader jobs = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = jobs.readLine(); line != null; line = jobs.readLine()) {
            String[] job = line.split("\t");
            Path classes = Path.of(job[1]);
            // The folder appears whole, since another run of the tests may be looking for it.
            Path draft = Files.createTempDirectory(classes.getParent(), "draft");
            int status = javac.run(null, null, null, "-g", "-nowarn", "-proc:none", "-encoding", "UTF-8",
                "-d", draft.toString(), "-classpath", job[2], job[0]);
            if (status != 0) {
                continue;
            }
            try {
                Files.move(draft, classes, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException lostTheRace) {
                System.err.println(lostTheRace);
            }
        }
    }
}
