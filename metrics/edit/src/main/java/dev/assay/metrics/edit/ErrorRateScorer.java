package dev.assay.metrics.edit;

import dev.assay.api.Batch;
import dev.assay.api.Derivation;
import dev.assay.api.Descriptor;
import dev.assay.api.Explanation;
import dev.assay.api.Field;
import dev.assay.api.Layout;
import dev.assay.api.Metric;
import dev.assay.api.Option;
import dev.assay.api.Scorer;
import dev.assay.api.Scores;
import dev.assay.api.Setup;
import dev.assay.api.Stats;
import dev.assay.api.Totals;
import dev.assay.metrics.text.internal.SubwordMarks;
import dev.assay.metrics.text.internal.TokenizedRow;
import java.util.List;
import java.util.Locale;

/** Counts each row's edits against the reference that needs the fewest, the first on a tie. */
abstract class ErrorRateScorer implements Scorer {
    static final int MOST_TOKENS = 300_000;
    static final Option<Boolean> LOWERCASE =
            Option.flag("lowercase", "ignore letter case").withDefault(false);

    private static final int SUBSTITUTIONS = 0;
    private static final int DELETIONS = 1;
    private static final int INSERTIONS = 2;
    private static final int REFERENCE_LENGTH = 3;
    private static final Layout LAYOUT = Layout.statistics("substitutions", "deletions", "insertions", "ref_len")
            .withValues("substitutions", "deletions", "insertions");

    private record Closest(int reference, Alignment alignment) {}

    private final LengthLimit limit;
    private final Derivation<TokenizedRow[]> tokens;
    private final boolean countsCase;
    private final boolean countsSpaces;

    ErrorRateScorer(Setup setup, LengthLimit limit, Derivation<TokenizedRow[]> tokens, boolean countsSpaces) {
        this.countsCase = !setup.get(LOWERCASE) && setup.get(Transcripts.OPTION) == Transcripts.NONE;
        this.countsSpaces = countsSpaces;
        this.limit = limit;
        this.tokens = tokens;
    }

    static Descriptor describe(String id, String summary, Option<?> own) {
        return Descriptor.builder(Metric.API_LEVEL, id, summary)
                .requires(Field.PREDICTION, Field.REFERENCES)
                .options(LOWERCASE, Transcripts.OPTION, own)
                .range(0, Double.POSITIVE_INFINITY)
                .lowerIsBetter()
                .build();
    }

    /** Returns a text's tokens as strings, in the positions that their ids have. */
    abstract List<String> terms(String text);

    @Override
    public Layout layout() {
        return LAYOUT;
    }

    @Override
    public void measure(Batch rows, Stats out) {
        TokenizedRow[] tokenized = rows.derive(tokens);
        SubwordMarks.warn(rows, out);
        Aligner aligner = rows.scratch(Aligner.class, Aligner::new);
        for (int i = 0; i < tokenized.length; i++) {
            Alignment alignment = closest(tokenized[i], aligner).alignment();
            out.set(i, SUBSTITUTIONS, alignment.substitutions);
            out.set(i, DELETIONS, alignment.deletions);
            out.set(i, INSERTIONS, alignment.insertions);
            out.set(i, REFERENCE_LENGTH, alignment.partners.length);
            if (countsCase) {
                UnlikeSides.warnOfCapitals(rows.row(i), i, out);
            }
            if (countsSpaces) {
                UnlikeSides.warnOfSpaces(rows.row(i), i, out);
            }
        }
    }

    @Override
    public void score(Totals totals, Scores out) {
        double edits = totals.get(SUBSTITUTIONS) + totals.get(DELETIONS) + totals.get(INSERTIONS);
        // Against empty references, jiwer gives the number of insertions.
        out.score(edits / Math.max(1, totals.get(REFERENCE_LENGTH)));
        for (int kind = SUBSTITUTIONS; kind <= INSERTIONS; kind++) {
            out.value(kind, totals.get(kind));
        }
    }

    @Override
    public void explain(Batch row, Explanation out) {
        Closest closest = closest(row.derive(tokens)[0], new Aligner());
        Alignment alignment = closest.alignment();
        List<String> references = row.row(0).references();
        out.bestReference(closest.reference());
        if (references.size() > 1) {
            out.note("Reference " + (closest.reference() + 1)
                    + " needs the fewest edits, so it is the one that counts.");
        }
        alignment.explain(
                terms(references.get(closest.reference())), terms(row.row(0).prediction()), "Prediction", out);
        int length = alignment.partners.length;
        out.note(
                length == 0
                        ? "The reference is empty, so the score is the number of insertions."
                        : String.format(
                                Locale.ROOT,
                                "(substitutions + deletions + insertions) / reference %s = (%d + %d + %d) / %d = %.4f.",
                                limit.unit(),
                                alignment.substitutions,
                                alignment.deletions,
                                alignment.insertions,
                                length,
                                (double) alignment.edits() / length));
    }

    private Closest closest(TokenizedRow row, Aligner aligner) {
        limit.check(row);
        int chosen = 0;
        Alignment best = aligner.align(row.references[0].ids, row.prediction.ids, row.vocabularySize);
        for (int r = 1; r < row.references.length; r++) {
            Alignment other = aligner.align(row.references[r].ids, row.prediction.ids, row.vocabularySize);
            if (other.edits() < best.edits()) {
                chosen = r;
                best = other;
            }
        }
        return new Closest(chosen, best);
    }
}
