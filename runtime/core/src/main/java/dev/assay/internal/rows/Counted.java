package dev.assay.internal.rows;

/** Counts as people read them. */
public final class Counted {
    private Counted() {}

    public static String digits(long count) {
        StringBuilder digits = new StringBuilder(Long.toString(count));
        for (int i = digits.length() - 3; i > (count < 0 ? 1 : 0); i -= 3) {
            digits.insert(i, ',');
        }
        return digits.toString();
    }

    public static String rows(long count) {
        return digits(count) + (count == 1 ? " row" : " rows");
    }
}
