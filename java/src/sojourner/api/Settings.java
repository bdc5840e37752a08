package sojourner.api;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** The keys of the configuration, as a program sees them. */
public final class Settings {
    private static final String LEVELS = "SEVERE WARNING INFO FINE FINER FINEST";
    private static final int LEAST_GRAVE = 6;

    // Used only on an ordinary JVM, and made on demand.
    private static Map<String, String> values;

    private Settings() {}

    /** Applies {@code key=value}, {@code key+=value}, or {@code key} for true. */
    public static void apply(String setting) {
        int equals = setting.indexOf('=');
        String key = (equals < 0 ? setting : setting.substring(0, equals)).trim();
        String value = equals < 0 ? "true" : setting.substring(equals + 1).trim();
        if (key.endsWith("+")) {
            key = key.substring(0, key.length() - 1).trim();
            String old = get(key);
            value = old == null ? value : old + (value.startsWith(",") ? "" : ",") + value;
        }
        set(key, value.isEmpty() ? null : value);
    }

    /** Names one of {@code Verify}'s levels. */
    public static String levelName(int level) {
        if (level < 1 || level > LEAST_GRAVE) {
            throw new IllegalArgumentException("no log level " + level);
        }
        return LEVELS.split(" ")[level - 1];
    }

    /** Tells whether a logger prints at a level. A key that names the logger beats {@code log.level}. */
    public static boolean logs(String logger, int level) {
        levelName(level);
        String general = get("log.level");
        int threshold = general == null ? 2 : general.equalsIgnoreCase("all") ? LEAST_GRAVE : 0;
        for (int each = LEAST_GRAVE; each >= 1; each--) {
            String name = levelName(each).toLowerCase(Locale.ROOT);
            // CONFIG lies between INFO and FINE, and Verify has no number for it.
            boolean info = name.equals("info");
            if (names(get("log." + name), logger) || info && names(get("log.config"), logger)) {
                return level <= each;
            }
            if (name.equalsIgnoreCase(general) || info && "config".equalsIgnoreCase(general)) {
                threshold = each;
            }
        }
        return level <= threshold;
    }

    private static boolean names(String patterns, String logger) {
        for (String pattern : patterns == null ? new String[0] : patterns.split("[,;]")) {
            if (logger.matches(Pattern.quote(pattern.trim()).replace("*", "\\E.*\\Q"))) {
                return true;
            }
        }
        return false;
    }

    // A search replaces the methods below by name.

    /** Returns a key's value, or null. */
    public static String get(String key) {
        synchronized (Settings.class) {
            return values == null ? null : values.get(key);
        }
    }

    private static void set(String key, String value) {
        synchronized (Settings.class) {
            if (values == null) {
                values = new HashMap<>();
            }
            values.put(key, value);
        }
    }
}
