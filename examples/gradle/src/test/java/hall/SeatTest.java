package hall;

import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.util.concurrent.FutureTask;
import sojourner.junit.ModelCheck;

class SeatTest {
    private final Seat seat = new Seat();

    @ModelCheck
    void goesToOneGuest() throws Exception {
        FutureTask<Boolean> other = new FutureTask<>(() -> seat.book("Ada"));
        new Thread(other, "Ada").start();
        assertNotEquals(seat.book("Bo"), other.get());
    }
}
