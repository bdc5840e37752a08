package sojourner.junit;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Runs {@code sojourner test} on the JDK, the class path and the system properties of this JVM. */
final class Command {
    static final String SETTING = "sojourner.binary";
    private static final String VARIABLE = "SOJOURNER_BINARY";
    /** The properties that describe this JVM or its launcher. The search's JVM has its own. */
    private static final Pattern UNINHERITED = Pattern.compile(
            "(java\\.(?!util\\.)|(sun|os|jdk|surefire|idea|org\\.gradle|sojourner|native|stdin|stdout|stderr|file|line|path|awt)\\.|user\\.(dir|home|name)$).*");

    private final String binary;

    Command(String setting) {
        String named = setting != null ? setting : System.getenv(VARIABLE);
        binary = named == null || named.isEmpty() ? "sojourner" : named;
    }

    /** Gives an outcome for each invocation of a test, and at least one. */
    List<Outcome> check(Class<?> type, Method test) throws IOException, InterruptedException {
        Path results = Files.createTempFile("sojourner-", ".xml");
        Path log = Files.createTempFile("sojourner-", ".log");
        try {
            int status = run(builder(type, test, results).redirectErrorStream(true).redirectOutput(log.toFile()));
            List<Outcome> outcomes = Files.size(results) == 0 ? List.of() : Outcome.read(results, type, test);
            if (outcomes.isEmpty() || status != 0 && status != 1 && status != 3) {
                throw new IllegalStateException(
                        binary + " gave no verdict, and exited with " + status + ":\n" + new String(Files.readAllBytes(log), StandardCharsets.UTF_8));
            }
            return outcomes;
        } finally {
            Files.deleteIfExists(results);
            Files.deleteIfExists(log);
        }
    }

    private ProcessBuilder builder(Class<?> type, Method test, Path results) {
        List<String> words = new ArrayList<>(List.of(binary, "test", "--jdk", System.getProperty("java.home"), "--junit-xml", results.toString()));
        for (String key : System.getProperties().stringPropertyNames()) {
            if (!key.isEmpty() && !UNINHERITED.matcher(key).matches()) {
                words.add("--define=" + key + "=" + System.getProperty(key));
            }
        }
        words.add(type.getName() + "#" + test.getName());
        ProcessBuilder builder = new ProcessBuilder(words);
        builder.environment().put("CLASSPATH", classPath(type));
        return builder;
    }

    private int run(ProcessBuilder builder) throws InterruptedException {
        Process process;
        try {
            process = builder.start();
        } catch (IOException missing) {
            throw new IllegalStateException("@ModelCheck cannot start " + binary + ". Install it, with\n"
                    + "    go install github.com/sojourner-mc/sojourner/cmd/sojourner@latest\n"
                    + "or from a package. Then put it on PATH, or give its path in " + VARIABLE + " or the JUnit setting " + SETTING + ".", missing);
        }
        Thread stopper = new Thread(process::destroy);
        Runtime.getRuntime().addShutdownHook(stopper);
        try {
            return process.waitFor();
        } finally {
            process.destroy();
            Runtime.getRuntime().removeShutdownHook(stopper);
        }
    }

    /** Launchers put the tests on the class path, on the module path, or in a loader of their own. */
    private static String classPath(Class<?> type) {
        Set<String> entries = new LinkedHashSet<>();
        for (String key : List.of("java.class.path", "jdk.module.path")) {
            entries.addAll(Arrays.asList(System.getProperty(key, "").split(File.pathSeparator)));
        }
        List<URL> urls = new ArrayList<>();
        for (ClassLoader loader = type.getClassLoader(); loader != null; loader = loader.getParent()) {
            if (loader instanceof URLClassLoader) {
                urls.addAll(0, Arrays.asList(((URLClassLoader) loader).getURLs()));
            }
        }
        if (type.getProtectionDomain().getCodeSource() != null) {
            urls.add(type.getProtectionDomain().getCodeSource().getLocation());
        }
        for (URL url : urls) {
            if (url != null && url.getProtocol().equals("file")) {
                entries.add(fileOf(url));
            }
        }
        return entries.stream().filter(entry -> new File(entry).exists()).collect(Collectors.joining(File.pathSeparator));
    }

    private static String fileOf(URL url) {
        try {
            return new File(url.toURI()).getPath();
        } catch (URISyntaxException unescaped) {
            return url.getPath();
        }
    }
}
