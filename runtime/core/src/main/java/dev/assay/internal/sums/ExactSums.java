package dev.assay.internal.sums;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Sums of doubles without rounding, side by side, and the rows' counts by category.
 *
 * <p>Nearly every statistic fits a 128-bit fixed-point number, which takes two additions. The others go to a big
 * integer, and infinities are kept apart.
 */
final class ExactSums {
    /** Every double is a whole multiple of two to the minus this. */
    private static final int SCALE = 1074;

    /** Values below 2^24 leave room in 64 integer bits for 2^39 of them. */
    private static final int HIGHEST_SHIFT = 35;

    private static final long FRACTION = (1L << 52) - 1;
    private static final BigInteger LOW_WORD = BigInteger.ONE.shiftLeft(64).subtract(BigInteger.ONE);

    /** For each sum, its integer part and then its fraction. */
    private final long[] fixed;

    private @Nullable Map<Integer, BigInteger> rest;
    private double @Nullable [] infinities;
    private @Nullable CategoryCounts categories;

    ExactSums(int width) {
        fixed = new long[2 * width];
    }

    int width() {
        return fixed.length / 2;
    }

    /** Adds {@code values[from + i]} to each sum i. */
    void add(double[] values, int from) {
        for (int i = 0; i < width(); i++) {
            long bits = Double.doubleToRawLongBits(values[from + i]);
            int shift = (int) (bits >>> 52) - 1075 + 64;
            if (shift > 0 && shift <= HIGHEST_SHIFT) {
                long mantissa = (bits & FRACTION) | (FRACTION + 1);
                addFixed(i, mantissa >>> (64 - shift), mantissa << shift);
            } else if (bits != 0) {
                addAny(i, values[from + i]);
            }
        }
    }

    /** Adds a row: its statistics, and 1 for each of its categories. */
    void add(double[] values, int from, List<Category> rowCategories) {
        add(values, from);
        for (int i = 0; i < rowCategories.size(); i++) {
            count(rowCategories.get(i), 1);
        }
    }

    void add(ExactSums other) {
        for (int i = 0; i < width(); i++) {
            addFixed(i, other.fixed[2 * i], other.fixed[2 * i + 1]);
            if (other.infinities != null) {
                addInfinity(i, other.infinities[i]);
            }
        }
        if (other.rest != null) {
            other.rest.forEach(this::addScaled);
        }
        if (other.categories != null) {
            other.categories.forEach(this::count);
        }
    }

    CategoryCounts categories() {
        return categories == null ? new CategoryCounts() : categories;
    }

    /** Returns each sum, rounded once. */
    double[] toDoubles() {
        double[] sums = new double[width()];
        for (int i = 0; i < sums.length; i++) {
            if (infinities != null && infinities[i] != 0) {
                sums[i] = infinities[i];
            } else {
                sums[i] = rest == null && fixed[2 * i + 1] == 0 ? (double) fixed[2 * i] : round(scaled(i));
            }
        }
        return sums;
    }

    /**
     * Writes the sums exactly, between spaces: each as hex digits, "p" and a power of two, or as an infinity or NaN. Any
     * categories follow a semicolon.
     */
    String encode() {
        StringJoiner text = new StringJoiner(" ");
        for (int i = 0; i < width(); i++) {
            text.add(infinities != null && infinities[i] != 0 ? Double.toString(infinities[i]) : encodeFinite(i));
        }
        return categories == null ? text.toString() : text + ";" + categories.encode();
    }

    static String encode(double[] values) {
        ExactSums exact = new ExactSums(values.length);
        exact.add(values, 0);
        return exact.encode();
    }

    /**
     * Reads what {@link #encode()} wrote.
     *
     * @throws IllegalArgumentException if it is anything else, or has another width
     */
    static ExactSums decode(String text, int width) {
        String[] parts = text.split(";", 2);
        String[] words = parts[0].split(" ", -1);
        if (words.length != width) {
            throw new IllegalArgumentException(words.length + " sums where " + width + " belong");
        }
        ExactSums sums = new ExactSums(width);
        sums.categories = parts.length == 1 ? null : CategoryCounts.decode(parts[1]);
        for (int i = 0; i < width; i++) {
            int p = words[i].indexOf('p');
            if (p < 0) {
                sums.addAny(i, Double.parseDouble(words[i]));
            } else {
                sums.addEncoded(i, words[i].substring(0, p), Short.parseShort(words[i].substring(p + 1)));
            }
        }
        return sums;
    }

    private String encodeFinite(int i) {
        if (rest == null && fixed[2 * i + 1] == 0) {
            int zeros = fixed[2 * i] == 0 ? 0 : Long.numberOfTrailingZeros(fixed[2 * i]);
            return Long.toString(fixed[2 * i] >> zeros, 16) + "p" + zeros;
        }
        BigInteger sum = scaled(i);
        int zeros = sum.signum() == 0 ? SCALE : sum.getLowestSetBit();
        return sum.shiftRight(zeros).toString(16) + "p" + (zeros - SCALE);
    }

    private void addEncoded(int i, String hex, int power) {
        // Most are counts below 2^24, which need no big integer.
        if (power >= 0 && 4 * hex.length() + power <= 24) {
            addFixed(i, Long.parseLong(hex, 16) << power, 0);
        } else {
            addScaled(i, new BigInteger(hex, 16).shiftLeft(SCALE + power));
        }
    }

    private void count(Category category, long rows) {
        if (categories == null) {
            categories = new CategoryCounts();
        }
        categories.add(category, rows);
    }

    private void addFixed(int i, long high, long low) {
        long sum = fixed[2 * i + 1] + low;
        fixed[2 * i] += high + (sum + Long.MIN_VALUE < low + Long.MIN_VALUE ? 1 : 0);
        fixed[2 * i + 1] = sum;
    }

    private void addAny(int i, double value) {
        if (!Double.isFinite(value)) {
            addInfinity(i, value);
            return;
        }
        int exponent = Math.max(Math.getExponent(value), Double.MIN_EXPONENT) - 52;
        addScaled(i, BigInteger.valueOf((long) Math.scalb(value, -exponent)).shiftLeft(exponent + SCALE));
    }

    private void addScaled(int i, BigInteger scaled) {
        if (scaled.getLowestSetBit() >= SCALE - 64 && scaled.bitLength() <= SCALE + 24) {
            addFixed(
                    i,
                    scaled.shiftRight(SCALE).longValue(),
                    scaled.shiftRight(SCALE - 64).longValue());
        } else if (scaled.signum() != 0) {
            if (rest == null) {
                rest = new HashMap<>();
            }
            rest.merge(i, scaled, BigInteger::add);
        }
    }

    private void addInfinity(int i, double infinity) {
        if (infinities == null) {
            infinities = new double[width()];
        }
        infinities[i] += infinity;
    }

    private BigInteger scaled(int i) {
        BigInteger sum = BigInteger.valueOf(fixed[2 * i])
                .shiftLeft(64)
                .or(BigInteger.valueOf(fixed[2 * i + 1]).and(LOW_WORD))
                .shiftLeft(SCALE - 64);
        return rest == null ? sum : sum.add(rest.getOrDefault(i, BigInteger.ZERO));
    }

    private static double round(BigInteger scaled) {
        BigInteger magnitude = scaled.abs();
        int dropped = Math.max(0, magnitude.bitLength() - 62);
        // The last bit remembers whether anything was dropped, so that a value just past a tie rounds up.
        long sticky = dropped > 0 && magnitude.getLowestSetBit() < dropped ? 1 : 0;
        return scaled.signum()
                * Math.scalb((double) (magnitude.shiftRight(dropped).longValue() | sticky), dropped - SCALE);
    }
}
