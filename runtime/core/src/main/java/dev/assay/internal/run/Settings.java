package dev.assay.internal.run;

import dev.assay.Request;
import dev.assay.internal.extract.Extraction;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How rows are labelled and summed.
 *
 * @param by the fields to group by
 * @param human the field of people's labels, if the run measures agreement
 * @param cluster the field whose values are resampled whole; without one, ids are
 * @param keep the columns that per-row output copies
 * @param intervals whether groups and the corpus keep a sample to resample
 * @param page whether to keep what the HTML page needs
 * @param columns for a field, the column that the user named
 * @param ignoresIds whether rows that share an id are taken as unrelated
 */
public record Settings(
        List<String> by,
        @Nullable String human,
        @Nullable String cluster,
        List<String> keep,
        boolean skipBadRows,
        boolean intervals,
        boolean page,
        Map<String, String> columns,
        Extraction extraction,
        Request.Unanswered unanswered,
        boolean ignoresIds) {

    /** Stands between the values in a group's name. */
    static final String JOINER = " / ";

    boolean resamples() {
        return intervals || page;
    }
}
