// System.getenv, which from release 21 decodes with a charset that ProcessImpl keeps.
// expect: output
public class Environment {
  public static void main(String[] args) {
    System.out.println(System.getenv("NO_SUCH_VARIABLE_AT_ALL") + " " + System.getenv().isEmpty());
  }
}
