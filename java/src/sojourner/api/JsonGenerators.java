package sojourner.api;

import gov.nasa.jpf.vm.Verify;
import java.util.List;
import java.util.Random;

/** The calls that may stand for a value in a JSON text. Each is a choice. */
final class JsonGenerators {
    private JsonGenerators() {}

    /** Returns null if there is no such generator, or it cannot take those arguments. */
    static Object choose(String generator, List<Number> args, String field) {
        int count = args.size();
        switch (generator) {
            case "TrueFalse":
                return count == 0 ? Verify.getBoolean() : null;
            case "IntSet":
                return count > 0 ? fromSet(args) : null;
            case "DoubleSet":
                return count > 0 ? (Object) args.get(Verify.random(count - 1)).doubleValue() : null;
            case "IntInterval":
                return count == 2 || count == 3 ? fromInterval(args) : null;
            case "DoubleThreshold":
                return count == 0 ? aroundThreshold(field) : null;
            case "RandomIntInterval":
            case "RandomIntInerval": // as Java PathFinder spells it
                return count == 3 || count == 4 ? sample(args) : null;
            default:
                return null;
        }
    }

    private static Object fromSet(List<Number> args) {
        int[] values = new int[args.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = args.get(i).intValue();
        }
        return Verify.getIntFromList(values);
    }

    private static Object fromInterval(List<Number> args) {
        long low = Math.min(args.get(0).intValue(), args.get(1).intValue());
        long high = Math.max(args.get(0).intValue(), args.get(1).intValue());
        long delta = args.size() == 3 ? args.get(2).intValue() : 1;
        if (delta == 0 || (high - low) / Math.abs(delta) >= Integer.MAX_VALUE) {
            return null;
        }
        return (delta > 0 ? low : high) + delta * Verify.random((int) ((high - low) / Math.abs(delta)));
    }

    private static Object aroundThreshold(String field) {
        String value = Verify.getProperty(field + new String[] {".low", ".threshold", ".high"}[Verify.random(2)]);
        return value == null ? null : Double.valueOf(value);
    }

    private static Object sample(List<Number> args) {
        int low = args.get(0).intValue();
        int range = args.get(1).intValue() - low;
        int samples = args.get(2).intValue();
        if (range <= 0 || samples <= 0) {
            return null;
        }
        Random random = new Random(args.size() == 4 ? args.get(3).longValue() : 0);
        for (int skipped = Verify.random(samples - 1); skipped > 0; skipped--) {
            random.nextInt(range);
        }
        return low + random.nextInt(range);
    }
}
