package dev.assay.internal.run;

import dev.assay.api.BadRowException;
import dev.assay.api.Field;
import dev.assay.api.Row;
import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.fields.ColumnFinder;
import dev.assay.internal.rows.PeekedRows;
import dev.assay.spi.format.Chunk;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Chooses metrics by the fields of the first rows, when none was named. None of them needs a model. */
public final class DefaultMetrics {
    private DefaultMetrics() {}

    public static List<String> choose(PeekedRows input, Map<String, String> chosen) throws IOException {
        Chunk first = input.first();
        if (first == null) {
            throw Evaluation.noRows(input.name());
        }
        ColumnFinder columns = new ColumnFinder(chosen);
        for (int i = 0; i < first.size(); i++) {
            try {
                List<String> specs = suiting(new BoundRow(first.row(i), columns, i + 1));
                if (!specs.isEmpty()) {
                    return specs;
                }
            } catch (BadRowException e) {
                // The run itself reports this row, or skips it.
            }
        }
        // Their error for a missing field lists the row's columns, and shows how to pick one.
        return List.of("bleu", "rouge");
    }

    private static List<String> suiting(Row row) {
        List<String> specs = new ArrayList<>();
        boolean references = has(row, "references");
        if (references && has(row, "prediction")) {
            Collections.addAll(specs, "bleu", "rouge");
        }
        if (has(row, "logprobs") || has(row, "probs") || (specs.isEmpty() && isReply(row))) {
            specs.add("perplexity");
        }
        if ((has(row, "ranking") || has(row, "scores")) && (has(row, "relevant") || (references && specs.isEmpty()))) {
            specs.add("mrr");
        }
        return specs;
    }

    /** Whether the row is a completion API's reply, or a line of its batch output. */
    private static boolean isReply(Row row) {
        return has(row, "choices")
                || has(row, "prompt_logprobs")
                || has(row, "custom_id")
                || (has(row, "object") && has(row, "output"));
    }

    private static boolean has(Row row, String field) {
        return row.has(Field.json(field));
    }
}
