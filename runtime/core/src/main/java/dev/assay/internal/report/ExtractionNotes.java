package dev.assay.internal.report;

import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.results.Block;
import java.util.ArrayList;
import java.util.List;

/** Shows a row's texts before and after the extraction rules. */
final class ExtractionNotes {
    private ExtractionNotes() {}

    /** Returns notes on the texts that a metric has read, followed by that metric's own blocks. */
    static List<Block> before(List<Block> blocks, BoundRow row) {
        List<Block> all = new ArrayList<>();
        if (row.predictionRead() != null
                && (row.leftOutReasoning() || !row.extraction().prediction().isEmpty())) {
            add("Prediction", row.asGiven().prediction(), row.prediction(), all);
        }
        List<String> given = row.referencesRead() > 0 ? row.asGiven().references() : List.of();
        if (given.size() > row.referencesRead()) {
            add("References", String.join(", ", given), row.references().get(0), all);
        } else if (!given.equals(row.referencesUsed())
                || !row.extraction().references().isEmpty()) {
            for (int i = 0; i < given.size(); i++) {
                add("Reference " + (i + 1), given.get(i), row.references().get(i), all);
            }
        }
        all.addAll(blocks);
        return all;
    }

    private static void add(String name, String given, String answer, List<Block> out) {
        out.add(new Block.Note(name + ", as given: " + given));
        out.add(new Block.Note(name + ", extracted: " + (answer.isEmpty() ? "(nothing)" : answer)));
    }
}
