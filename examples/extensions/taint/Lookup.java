/** The raw name is visible for a moment before it is escaped, unless the argument is "escaped". */
public class Lookup {
    static volatile String name = "nobody";

    static String parameter() {
        return "x' OR '1'='1";
    }

    static String escape(String text) {
        return text.replace("'", "''");
    }

    static void execute(String query) {}

    public static void main(String[] args) {
        new Thread(() -> execute("SELECT * FROM users WHERE name = '" + name + "'"), "worker").start();
        if (args.length > 0) {
            name = escape(parameter());
        } else {
            name = parameter();
            name = escape(name);
        }
    }
}
