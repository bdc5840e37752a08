// expect: verified
// outcome: -1 false null
// outcome: 0 true null
// outcome: 1 true null
import gov.nasa.jpf.vm.Verify;

/** Values and bits survive backtracking. What setProperties does is undone. */
public class OutsideTheState {
    public static void main(String[] args) {
        int choice = Verify.getInt(0, 2);
        System.out.println(Verify.getValue("last") + " " + Verify.getBitInBitSet(4, 70) + " " + Verify.getProperty("mine"));
        Verify.putValue("last", choice);
        Verify.setBitInBitSet(4, 70, true);
        Verify.setProperties("mine=a", "mine+=b");
        assert Verify.getProperty("mine").equals("a,b") && !Verify.getBitInBitSet(70, 4) && Verify.getCounter(4) == 0;
    }
}
