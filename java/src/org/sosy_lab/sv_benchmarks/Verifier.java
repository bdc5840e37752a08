package org.sosy_lab.sv_benchmarks;

import gov.nasa.jpf.vm.Verify;
import sojourner.api.Symbols;

/** The inputs of an SV-COMP task. */
public final class Verifier {
    private Verifier() {}

    /** Drops the execution unless a condition holds. */
    public static void assume(boolean condition) {
        Verify.ignoreIf(!condition);
    }

    /** Any boolean. */
    public static boolean nondetBoolean() {
        return Symbols.anyBoolean("");
    }

    /** Any byte. */
    public static byte nondetByte() {
        return Symbols.anyByte("");
    }

    /** Any char. */
    public static char nondetChar() {
        return Symbols.anyChar("");
    }

    /** Any short. */
    public static short nondetShort() {
        return Symbols.anyShort("");
    }

    /** Any int. */
    public static int nondetInt() {
        return Symbols.anyInt("");
    }

    /** Any long. */
    public static long nondetLong() {
        return Symbols.anyLong("");
    }

    /** Any float. */
    public static float nondetFloat() {
        return Symbols.anyFloat("");
    }

    /** Any double. */
    public static double nondetDouble() {
        return Symbols.anyDouble("");
    }

    /** Any String, but not null. */
    public static String nondetString() {
        return Symbols.anyString("");
    }
}
