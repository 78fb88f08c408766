package dev.assay.internal.results;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a report says whether it is of one system or of several.
 *
 * @param by the fields that were grouped by, joined as the groups' names are
 * @param references how many references the rows have, if a metric read them
 * @param columns the fields that were found under another name, with that name
 * @param rules the extraction rules, by their member of a request
 */
public record Overview(
        long rows,
        long skipped,
        @Nullable String by,
        @Nullable References references,
        Map<String, String> columns,
        Map<String, List<String>> rules,
        List<Warning> warnings,
        List<GateResult> gates) {

    /** The least and the most references in a row. */
    public record References(int least, int most) {}
}
