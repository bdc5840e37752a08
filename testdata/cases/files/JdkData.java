// The parts of the JDK that read data of their own: time zones, locales, resources and providers.
// expect: output
import java.io.InputStream;
import java.net.*;
import java.security.*;
import java.text.*;
import java.time.*;
import java.time.format.*;
import java.util.*;

public class JdkData {
  public static void main(String[] args) throws Exception {
    ZonedDateTime moment = Instant.ofEpochSecond(1_720_000_000).atZone(ZoneId.of("Europe/Paris"));
    System.out.println(moment + " " + TimeZone.getTimeZone("Asia/Tokyo").getRawOffset());
    System.out.println(DateTimeFormatter.ofPattern("EEEE d MMMM", Locale.GERMANY).format(moment));
    System.out.println(NumberFormat.getInstance(Locale.GERMANY).format(1234.5) + " " + Currency.getInstance(Locale.JAPAN));
    System.out.println(Normalizer.normalize("\u00e9", Normalizer.Form.NFD).length() + " " + Character.getName('a'));
    URL url = Object.class.getResource("Object.class");
    try (InputStream in = url.openStream(); InputStream own = JdkData.class.getResourceAsStream("JdkData.class")) {
      System.out.println(url + " " + in.read() + " " + own.read() + " " + JdkData.class.getResource("none"));
    }
    System.out.println(Security.getProperty("keystore.type") + " " + UUID.randomUUID().equals(UUID.randomUUID()));
    System.out.println(SecureRandom.getInstance("SHA1PRNG").generateSeed(5).length + " " + SecureRandom.getInstance("DRBG").nextInt(1));
    System.out.println(InetAddress.getByName("10.1.2.3") + " " + InetAddress.getLoopbackAddress() + " " + (ProcessHandle.current().pid() > 0));
  }
}
