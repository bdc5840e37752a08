package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import sojourner.junit.ModelCheck;

class TillTest {
    private final Till till = new Till();

    @ModelCheck
    void countsBothSales() throws InterruptedException {
        Thread clerk = new Thread(() -> till.add(5), "clerk");
        clerk.start();
        till.add(2);
        clerk.join();
        assertEquals(7, till.total());
    }
}
