package dev.assay.internal.fields;

import dev.assay.api.BadRowException;
import dev.assay.api.Whitespace;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads the label that a person gave a row. */
public final class HumanLabel {
    /** Beyond this, sums of squares would overflow. */
    private static final double LARGEST = 1e100;

    private static final Pattern DECIMAL = Pattern.compile("[-+]?(\\d++\\.?\\d*+|\\.\\d++)(e[-+]?\\d++)?");

    private HumanLabel() {}

    /** Returns the label as a number, or NaN if the row has none. */
    public static double of(BoundRow row, String field) {
        Object value = row.copyOf(field);
        if (value instanceof List || value instanceof Map) {
            throw new BadRowException("\"" + field
                    + "\" holds a list or an object. Give each row one label, such as the mean of its ratings.");
        }
        String text = value == null ? "" : Whitespace.strip(value.toString());
        String word = text.toLowerCase(Locale.ROOT);
        return switch (word) {
            // What spreadsheets, pandas and R write for a missing value.
            case "", "nan", "na", "n/a", "#n/a", "<na>", "null" -> Double.NaN;
            case "true", "yes", "pass" -> 1;
            case "false", "no", "fail" -> 0;
            default -> {
                if (!DECIMAL.matcher(word).matches() || Math.abs(Double.parseDouble(word)) > LARGEST) {
                    throw new BadRowException("\"" + field + "\" holds \"" + text + "\", which is no label. Write a"
                            + " number such as 4 or 0.5, true or false, yes or no, pass or fail, or leave it blank.");
                }
                // Adding 0 turns -0.0 into 0.0, which a sort would tell apart.
                yield Double.parseDouble(word) + 0.0;
            }
        };
    }
}
