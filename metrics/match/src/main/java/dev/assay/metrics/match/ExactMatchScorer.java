package dev.assay.metrics.match;

import dev.assay.api.Batch;
import dev.assay.api.Explanation;
import dev.assay.api.Layout;
import dev.assay.api.Scorer;
import dev.assay.api.Scores;
import dev.assay.api.Stats;
import dev.assay.api.Totals;
import dev.assay.metrics.text.internal.TokenizedRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Compares each prediction with its references. */
final class ExactMatchScorer implements Scorer {
    private static final Layout LAYOUT = Layout.statistics("matches");

    private final Normalize normalize;
    private final Ignored ignored;

    ExactMatchScorer(Normalize normalize, Ignored ignored) {
        this.normalize = normalize;
        this.ignored = ignored;
    }

    @Override
    public Layout layout() {
        return LAYOUT;
    }

    @Override
    public void measure(Batch rows, Stats out) {
        for (int i = 0; i < rows.size(); i++) {
            out.set(i, 0, firstEqualReference(rows, i) >= 0 ? 1 : 0);
        }
    }

    @Override
    public void score(Totals totals, Scores out) {
        out.score(totals.get(0) / totals.rows());
    }

    @Override
    public void explain(Batch row, Explanation out) {
        List<List<Object>> texts = new ArrayList<>();
        texts.add(List.of("prediction", asCompared(row.row(0).prediction())));
        for (String reference : row.row(0).references()) {
            texts.add(List.of("reference " + texts.size(), asCompared(reference)));
        }
        out.table("Texts", List.of("text", "as compared"), texts);
        int equal = firstEqualReference(row, 0);
        out.note(
                equal < 0
                        ? "The prediction equals no reference."
                        : "The prediction equals reference " + (equal + 1) + ".");
    }

    private int firstEqualReference(Batch rows, int index) {
        if (ignored.any()) {
            return rows.row(index).references().stream()
                    .map(ignored::removeFrom)
                    .toList()
                    .indexOf(ignored.removeFrom(rows.row(index).prediction()));
        }
        if (normalize == Normalize.NONE) {
            return rows.row(index).references().indexOf(rows.row(index).prediction());
        }
        return firstEqualReference(rows.derive(normalize.words)[index]);
    }

    private static int firstEqualReference(TokenizedRow row) {
        for (int r = 0; r < row.references.length; r++) {
            if (Arrays.equals(row.prediction.ids, row.references[r].ids)) {
                return r;
            }
        }
        return -1;
    }

    private String asCompared(String text) {
        return '"'
                + (normalize == Normalize.NONE
                        ? ignored.removeFrom(text)
                        : String.join(" ", normalize.words.terms(text)))
                + '"';
    }
}
