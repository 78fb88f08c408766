package dev.assay.internal.sums;

/** The SplitMix64 generator. It is written out because reported intervals must not change with the JDK. */
public final class SplitMix {
    private static final long GAMMA = 0x9E3779B97F4A7C15L;

    private long counter;

    /** Different streams do not overlap within 2^32 draws. */
    public SplitMix(int stream) {
        counter = (long) stream << 32;
    }

    /** Passes over some draws, and returns this. */
    public SplitMix skip(long draws) {
        counter += draws;
        return this;
    }

    static long mix(long value) {
        long z = (value + 1) * GAMMA;
        z = (z ^ (z >>> 30)) * 0xBF58476D1CE4E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
        return z ^ (z >>> 31);
    }

    /** Returns a number from 0 up to 1 that looks random, and is always the same for a row. */
    public static double draw(long row) {
        return (mix(~row) >>> 11) * 0x1p-53;
    }

    /** Returns a number from 0 up to the bound. The bias is below one part in 2^32 / bound. */
    public int nextInt(int bound) {
        return (int) (((mix(counter++) >>> 32) * bound) >>> 32);
    }
}
