package dev.assay.metrics.numeric;

import dev.assay.api.Batch;
import dev.assay.api.Explanation;
import dev.assay.api.Field;
import dev.assay.api.Layout;
import dev.assay.api.Row;
import dev.assay.api.Scorer;
import dev.assay.api.Scores;
import dev.assay.api.Stats;
import dev.assay.api.Totals;
import dev.assay.api.UsageException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes each row's score from a column. */
final class ColumnScorer implements Scorer {
    private static final Layout LAYOUT = Layout.statistics("sum");
    private static final int LONGEST_QUOTED = 40;

    private final @Nullable Field<Object> field;

    ColumnScorer(@Nullable Field<Object> field) {
        this.field = field;
    }

    @Override
    public Layout layout() {
        return LAYOUT;
    }

    @Override
    public void measure(Batch rows, Stats out) {
        if (field == null) {
            throw new UsageException("value needs a column, as in value:field=NAME. " + Marks.choices(rows.row(0)));
        }
        String missing = null;
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.row(i);
            Object value = row.has(field) ? row.get(field) : "";
            Double mark = Marks.read(value);
            if (mark == null || mark.isInfinite()) {
                out.bad(
                        i,
                        "\"" + field.name() + "\" holds " + quote(value)
                                + ", where value needs a finite number, a boolean, or C, I, P or N. "
                                + Marks.choices(row));
            } else if (mark.isNaN()) {
                // Only the first row's message is reported, so the others need no list of their own.
                missing = missing == null ? whyMissing(row, field) : missing;
                out.undefined(i, "missing-value", missing);
            } else {
                out.set(i, 0, mark);
            }
        }
    }

    @Override
    public void score(Totals totals, Scores out) {
        out.score(totals.get(0) / totals.rows());
    }

    @Override
    public void explain(Batch batch, Explanation out) {
        Row row = batch.row(0);
        if (field != null) {
            out.note("\"" + field.name() + "\" holds " + (row.has(field) ? quote(row.get(field)) : "nothing") + ".");
        }
    }

    private static String whyMissing(Row row, Field<Object> field) {
        String lack = "A row has no value in \"" + field.name() + "\", so it was left out of that mean.";
        return row.has(field) || row.isNull(field) ? lack : lack + " " + Marks.choices(row);
    }

    private static String quote(Object value) {
        if (value instanceof List || value instanceof Map) {
            return value instanceof List ? "a list" : "an object";
        }
        String text = value.toString();
        String shown = text.length() > LONGEST_QUOTED ? text.substring(0, LONGEST_QUOTED) + "..." : text;
        return value instanceof String ? '"' + shown + '"' : shown;
    }
}
