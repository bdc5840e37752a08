// A sale has two diagrams, as the bank approves the card or declines it.
// sojourner check --sequence sale.mmd Checkout.java
import gov.nasa.jpf.annotation.Sequence;
import gov.nasa.jpf.annotation.SequenceMethod;
import gov.nasa.jpf.annotation.SequenceObject;
import gov.nasa.jpf.vm.Verify;

public class Checkout {
    static class Bank {
        @SequenceMethod(id = "sale", result = "approved")
        void charge() {
            if (Verify.getBoolean()) {
                throw new SecurityException("declined");
            }
        }
    }

    static class Till {
        @SequenceObject(id = "sale", object = "Bank")
        final Bank bank = new Bank();

        @SequenceMethod(id = "sale")
        void pay() {
            bank.charge();
        }

        @SequenceMethod(id = "sale")
        void cancel() {}
    }

    @Sequence(id = "sale", objects = {"Till=till", "Bank"})
    static void sell(Till till) {
        try {
            till.pay();
        } catch (SecurityException declined) {
            till.cancel();
        }
    }

    public static void main(String[] args) {
        sell(new Till());
    }
}
