import org.junit.Test;

public class TillTest {
    @Test public void addsAlone() { new Till().add(1); }

    @Test public void addsTogether() throws InterruptedException { Till.main(new String[0]); }
}
