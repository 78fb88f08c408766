package dev.assay.internal.samples;

import dev.assay.api.UsageException;
import java.util.Locale;

/** How a question's samples become its score: the value of a spec's {@code samples} option. */
public record Reduction(Kind kind, int k) {
    public static final String OPTION = "samples";

    private static final int MOST_SAMPLES = 100_000;

    public enum Kind {
        ANY("pass@"),
        ALL("pass^"),
        MAJORITY("maj@");

        private final String prefix;

        Kind(String prefix) {
            this.prefix = prefix;
        }
    }

    public static Reduction parse(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        for (Kind kind : Kind.values()) {
            String digits = lower.startsWith(kind.prefix) ? lower.substring(kind.prefix.length()) : "";
            if (digits.matches("[1-9][0-9]{0,5}") && Integer.parseInt(digits) <= MOST_SAMPLES) {
                return new Reduction(kind, Integer.parseInt(digits));
            }
        }
        throw new UsageException("samples=" + text
                + " is not valid; samples takes pass@K, pass^K or maj@K, with a K from 1 to 100,000, as in pass@4.");
    }

    /** Returns how many of a question's first samples vote. */
    int voters() {
        return kind == Kind.MAJORITY ? k : 0;
    }

    /** Returns the chance that K samples, drawn without putting back, hold a right one, or only right ones. */
    double chance(int samples, int right) {
        return kind == Kind.ALL ? allAmong(right, samples) : 1 - allAmong(samples - right, samples);
    }

    /** Returns the arithmetic behind a question's score. */
    String working(int samples, int right) {
        String count = right + " of " + samples + " are right, so " + this + " = ";
        String all = ", " + k + ") / C(" + samples + ", " + k + ").";
        return switch (kind) {
            case ANY -> count + "1 - C(" + (samples - right) + all;
            case ALL -> count + "C(" + right + all;
            case MAJORITY ->
                "The first " + k + " vote, equal answers together. A blank has no vote, and a tie shares the credit.";
        };
    }

    /** C(some, K) / C(samples, K), as a product that cannot overflow. */
    private double allAmong(int some, int samples) {
        double chance = 1;
        for (int i = 0; i < k && chance > 0; i++) {
            chance *= (double) (some - i) / (samples - i);
        }
        return chance;
    }

    @Override
    public String toString() {
        return kind.prefix + k;
    }
}
