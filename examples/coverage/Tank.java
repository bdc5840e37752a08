// Two pumps fill a tank. Only some schedules find it full, and none finds it overfull.
// sojourner check --coverage --requirements requirements.txt Tank.java
import gov.nasa.jpf.annotation.Requirement;

public class Tank {
    private int level;

    @Requirement("TANK-1")
    synchronized void fill() {
        if (level > 1) {
            vent();
        } else if (level == 0) {
            level++;
        }
    }

    @Requirement("TANK-2")
    synchronized void drain() {
        level = 0;
    }

    @Requirement("TANK-3")
    private void vent() {
        level = 1;
    }

    public static void main(String[] args) throws InterruptedException {
        Tank tank = new Tank();
        Thread pump = new Thread(tank::fill);
        pump.start();
        tank.drain();
        tank.fill();
        pump.join();
    }
}
