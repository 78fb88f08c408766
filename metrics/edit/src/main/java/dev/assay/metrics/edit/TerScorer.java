package dev.assay.metrics.edit;

import dev.assay.api.Batch;
import dev.assay.api.Explanation;
import dev.assay.api.Layout;
import dev.assay.api.Scorer;
import dev.assay.api.Scores;
import dev.assay.api.Stats;
import dev.assay.api.Totals;
import dev.assay.metrics.text.internal.Analyzer;
import dev.assay.metrics.text.internal.Scanners;
import dev.assay.metrics.text.internal.SubwordMarks;
import dev.assay.metrics.text.internal.TermFilter;
import dev.assay.metrics.text.internal.TokenizedRow;
import dev.assay.metrics.text.internal.TokenizedText;
import dev.assay.metrics.text.internal.WholeClauses;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Counts each row's fewest edits over its references, and their mean length. */
final class TerScorer implements Scorer {
    private static final LengthLimit LIMIT = new LengthLimit("ter", 25_000, "words");
    private static final int EDITS = 0;
    private static final int REFERENCE_LENGTH = 1;
    private static final Layout LAYOUT = Layout.statistics("edits", "ref_len").withValues("edits", "ref_len");

    private record Closest(int reference, ShiftSearch.Result result) {}

    private final TercomText text;
    private final Analyzer words;
    private final WholeClauses clauses;

    TerScorer(TercomText text, WholeClauses clauses) {
        this.clauses = clauses;
        this.text = text;
        this.words = new Analyzer(Scanners.WHITESPACE, text.lowersCase() && !text.rewrites(), TermFilter.NONE);
    }

    @Override
    public Layout layout() {
        return LAYOUT;
    }

    @Override
    public void measure(Batch rows, Stats out) {
        TokenizedRow[] tokenized = rewritten(rows).derive(words);
        SubwordMarks.warn(rows, out);
        ShiftSearch search = rows.scratch(ShiftSearch.class, ShiftSearch::new);
        for (int i = 0; i < tokenized.length; i++) {
            out.set(i, EDITS, closest(tokenized[i], search).result().edits());
            out.set(i, REFERENCE_LENGTH, meanLength(tokenized[i]));
        }
        if (!text.splitsAsianText()) {
            clauses.check(rows, out);
        }
    }

    @Override
    public void score(Totals totals, Scores out) {
        out.score(rate(totals.get(EDITS), totals.get(REFERENCE_LENGTH)));
        out.value(EDITS, totals.get(EDITS));
        out.value(REFERENCE_LENGTH, totals.get(REFERENCE_LENGTH));
    }

    @Override
    public void explain(Batch row, Explanation out) {
        Batch rewritten = rewritten(row);
        TokenizedRow tokenized = rewritten.derive(words)[0];
        Closest closest = closest(tokenized, new ShiftSearch());
        ShiftSearch.Result result = closest.result();
        out.bestReference(closest.reference());
        if (tokenized.references.length > 1) {
            out.note("Reference " + (closest.reference() + 1)
                    + " needs the fewest edits. The length is the mean of all.");
        }
        List<String> shifted = explainShifts(words.terms(rewritten.row(0).prediction()), result.shifts(), out);
        result.alignment()
                .explain(
                        words.terms(rewritten.row(0).references().get(closest.reference())),
                        shifted,
                        result.shifts().isEmpty() ? "Prediction" : "Prediction, after the shifts",
                        out);
        double length = meanLength(tokenized);
        out.note(
                length == 0
                        ? "The reference is empty, so the score is 100 if there is any edit, and 0 if not."
                        : String.format(
                                Locale.ROOT,
                                "100 (shifts + other edits) / reference words = 100 (%d + %d) / %.2f = %.4f.",
                                result.shifts().size(),
                                result.alignment().edits(),
                                length,
                                rate(result.edits(), length)));
    }

    /** Returns the prediction after the shifts. */
    private static List<String> explainShifts(List<String> prediction, List<Shift> shifts, Explanation out) {
        List<String> shifted = new ArrayList<>(prediction);
        List<List<Object>> rows = new ArrayList<>();
        for (Shift shift : shifts) {
            List<String> place = shifted.subList(shift.start(), shift.start() + shift.length());
            List<String> run = List.copyOf(place);
            place.clear();
            shifted.addAll(shift.destination(), run);
            rows.add(List.of(String.join(" ", run), shift.start() + 1, shift.destination() + 1));
        }
        if (!rows.isEmpty()) {
            out.table("Shifts", List.of("words", "from position", "to position"), rows);
        }
        return shifted;
    }

    private Batch rewritten(Batch rows) {
        return text.rewrites() ? new TercomBatch(rows, text) : rows;
    }

    private static Closest closest(TokenizedRow row, ShiftSearch search) {
        LIMIT.check(row);
        int chosen = 0;
        ShiftSearch.Result best = search.search(row.references[0].ids, row.prediction.ids, row.vocabularySize);
        for (int r = 1; r < row.references.length; r++) {
            ShiftSearch.Result other = search.search(row.references[r].ids, row.prediction.ids, row.vocabularySize);
            if (other.edits() < best.edits()) {
                chosen = r;
                best = other;
            }
        }
        return new Closest(chosen, best);
    }

    private static double meanLength(TokenizedRow row) {
        double total = 0;
        for (TokenizedText reference : row.references) {
            total += reference.ids.length;
        }
        return total / row.references.length;
    }

    private static double rate(double edits, double length) {
        return 100 * (length > 0 ? edits / length : Math.min(1, edits));
    }
}
